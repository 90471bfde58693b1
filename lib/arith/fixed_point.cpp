#include "arith/fixed_point.hpp"

#include <algorithm>
#include <cmath>

namespace lanewise::arith {
namespace {

/// Some terms of the Chudnovskys' series. The last is `up` / `down` times the one before the first, but for a
/// linear factor, and their sum is `sum` / `down` in that unit.
struct Terms {
    Integer up, down, sum;
};

Terms chudnovsky_terms(long first, long end) {
    if (end - first == 1) {
        const long k = first;
        const Integer up = -Integer(6 * k - 5) * (2 * k - 1) * (6 * k - 1);
        return {up, Integer(k) * k * k * (640320L * 640320 * 640320 / 24), up * (13591409 + 545140134 * k)};
    }
    const Terms a = chudnovsky_terms(first, (first + end) / 2);
    const Terms b = chudnovsky_terms((first + end) / 2, end);
    return {a.up * b.up, a.down * b.down, a.sum * b.down + a.up * b.sum};
}

}  // namespace

/// Each term gives 47 bits.
Integer FixedPoint::pi() const {
    constexpr size_t guard = 32;
    const size_t bits = bits_ + guard;
    const Terms all = chudnovsky_terms(1, static_cast<long>(bits / 47 + 2));
    const Integer root = sqrt(Integer(10005) << 2 * bits);
    return 426880 * root * all.down / (13591409 * all.down + all.sum) >> guard;
}

Complex FixedPoint::multiply(const Complex& a, const Complex& b) const {
    return {(a.re * b.re - a.im * b.im) >> bits_, (a.re * b.im + a.im * b.re) >> bits_};
}

Complex FixedPoint::divide(const Complex& a, const Complex& b) const {
    const Integer norm = b.re * b.re + b.im * b.im;
    return {((a.re * b.re + a.im * b.im) << bits_) / norm, ((a.im * b.re - a.re * b.im) << bits_) / norm};
}

/// Taylor's series for z / 2^halvings, squared as often. Each squaring doubles the error.
Complex FixedPoint::exp(const Complex& z) const {
    const size_t whole_bits = std::max({bit_length(z.re), bit_length(z.im), bits_}) - bits_;
    const size_t halvings = whole_bits + static_cast<size_t>(std::sqrt(bits_));
    constexpr size_t guard = 32;
    const FixedPoint finer(bits_ + halvings + guard);
    const Complex small = {z.re << guard, z.im << guard};
    Complex sum = finer.one();
    Complex term = small;
    for (long k = 2; term.re != 0 || term.im != 0; ++k) {
        sum = sum + term;
        term = finer.multiply(term, small);
        term = {term.re / k, term.im / k};
    }
    for (size_t i = 0; i < halvings; ++i) {
        sum = finer.multiply(sum, sum);
    }
    return {sum.re >> (halvings + guard), sum.im >> (halvings + guard)};
}

}  // namespace lanewise::arith
