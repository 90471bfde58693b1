#include "crypto/curve25519/sum.hpp"

#include "base/scratch.hpp"
#include "crypto/curve25519/scalars.hpp"

namespace lanewise::curve25519 {

Sum::Sum(size_t points) {
    points_.reserve(points);
    digits_.reserve(48 * (points + 1));
}

void Sum::add_base(const Number& scalar) {
    add_digits({{scalar.word[0], scalar.word[1]}}, {0, 0, true, false}, base_odd_multiples);
    add_digits({{scalar.word[2], scalar.word[3]}}, {base_odd_multiples, 0, true, false}, base_odd_multiples);
}

void Sum::add(const Point& point, const Number& scalar, bool negative) {
    add_digits(scalar, {static_cast<uint16_t>(points_.size() * odd_multiples), 0, false, negative}, odd_multiples);
    Quad& quad = points_.emplace_back();
    for (size_t lane = 0; const Number& coordinate : {point.y, point.x, point.z, point.t}) {
        quad.set(lane++, coordinate);
    }
}

void Sum::add_digits(const Number& scalar, SumStep first, size_t multiples) {
    const arith::Words words = {scalar.word, 4};
    const size_t width = trailing_zeros(multiples) + 2;
    const size_t length = bit_length_vartime(scalar);
    uint64_t carry = 0;
    for (size_t position = 0;; position += width) {
        // A bit that equals the carry gives a zero, and the same carry.
        while (position <= length && (words.at_bit(position) ^ (0 - carry)) == 0) {
            position += 64;
        }
        if (position > length && carry == 0) {
            return;
        }
        position += trailing_zeros(words.at_bit(position) ^ (0 - carry));
        const uint64_t value = (words.at_bit(position) & (pow2(width) - 1)) + carry;
        carry = value >> (width - 1);
        SumStep step = first;
        step.addend += static_cast<uint16_t>((carry == 0 ? value : pow2(width) - value) / 2);
        step.negative = first.negative != (carry != 0);
        digits_.push_back({static_cast<uint8_t>(position), step});
    }
}

Point Sum::total_vartime(const Design& design) const {
    // A counting sort, from the highest position down.
    std::array<uint32_t, 256> next{};
    for (const Digit& digit : digits_) {
        ++next[digit.position];
    }
    for (uint32_t position = 256, count = 0; position-- > 0;) {
        count += std::exchange(next[position], count);
    }
    std::vector<SumStep> steps(digits_.size());
    for (const Digit& digit : digits_) {
        SumStep& step = steps[next[digit.position]++];
        step = digit.step;
        step.doublings = digit.position;
    }
    for (size_t i = 1; i < steps.size(); ++i) {
        steps[i - 1].doublings -= steps[i].doublings;
    }

    const Scratch work(points_.size() * odd_multiples * addend_bytes);
    Quad total;
    design.sum_vartime(total, {points_.data(), points_.size(), steps.data(), steps.size()}, work.data());
    return {total.get(0), total.get(1), total.get(2), total.get(3)};
}

}  // namespace lanewise::curve25519
