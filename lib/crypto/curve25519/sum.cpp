#include "crypto/curve25519/sum.hpp"

#include "base/scratch.hpp"
#include "crypto/curve25519/scalars.hpp"

namespace lanewise::curve25519 {

Sum::Sum(size_t points) {
    points_.reserve(points);
    digits_.reserve(48 * (points + 1));
}

void Sum::add_base(const Number& scalar) {
    add_digits({{scalar.word[0], scalar.word[1]}}, 0, base_odd_multiples, false);
    add_digits({{scalar.word[2], scalar.word[3]}}, base_odd_multiples, base_odd_multiples, false);
}

void Sum::add(const Point& point, const Number& scalar, bool negative) {
    add_digits(scalar, std::size(base_addends) + points_.size() * odd_multiples, odd_multiples, negative);
    Quad& quad = points_.emplace_back();
    for (size_t lane = 0; const Number& coordinate : {point.y, point.x, point.z, point.t}) {
        quad.set(lane++, coordinate);
    }
}

void Sum::add_digits(const Number& scalar, size_t first_addend, size_t multiples, bool negative) {
    std::array<uint8_t, 48> bytes{};
    store(bytes.data(), scalar);
    const size_t width = trailing_zeros(multiples) + 2;
    const size_t length = bit_length_vartime(scalar);
    uint64_t carry = 0;
    for (size_t position = 0; position < length + carry;) {
        // A bit that equals the carry gives a zero, and the same carry.
        const uint64_t bits = load<uint64_t>(&bytes[position / 8]) >> position % 8 ^ (0 - carry);
        const size_t zeros = trailing_zeros(bits | pow2(48));
        position += zeros;
        if (zeros != 48) {
            // The digit is 2i + 1. If its top bit is set it counts as negative, and i is turned around.
            const uint64_t flip = bits >> (zeros + width - 1) & 1;
            const uint64_t i = (bits >> (zeros + 1) ^ (0 - flip)) & (multiples - 1);
            carry ^= flip;
            digits_.push_back({static_cast<uint16_t>(first_addend + i), static_cast<uint8_t>(position),
                               negative != (carry != 0)});
            position += width;
        }
    }
}

Point Sum::total_vartime(const Design& design) const {
    // A counting sort, from the highest position down. Until the end, a step has its position for its
    // doublings.
    std::array<uint32_t, 256> next{};
    size_t top = 0;
    for (const SumStep& digit : digits_) {
        ++next[digit.doublings];
        top = std::max<size_t>(top, digit.doublings);
    }
    uint32_t count = 0;
    for (size_t position = top + 1; position-- > 0;) {
        count += std::exchange(next[position], count);
    }
    std::vector<SumStep> steps(digits_.size());
    for (const SumStep& digit : digits_) {
        steps[next[digit.doublings]++] = digit;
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
