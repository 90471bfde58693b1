#include "arith/fixed_point.hpp"

#include <algorithm>
#include <cmath>

namespace lanewise::arith {

/// By Machin's formula.
Integer FixedPoint::pi() const {
    constexpr size_t guard = 32;
    const auto arccot = [&](long x) {
        Integer sum = 0;
        Integer term = power_of_two(bits_ + guard) / x;
        for (long k = 1; term != 0; k += 2, term /= -x * x) {
            sum += term / k;
        }
        return sum;
    };
    return (16 * arccot(5) - 4 * arccot(239)) >> guard;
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
