// Real and complex numbers of any precision, as integers times a power of two.
#pragma once

#include "arith/integer.hpp"

namespace lanewise::arith {

struct Complex {
    Integer re;
    Integer im;

    friend Complex operator+(const Complex& a, const Complex& b) { return {a.re + b.re, a.im + b.im}; }
    friend Complex operator-(const Complex& a, const Complex& b) { return {a.re - b.re, a.im - b.im}; }
};

/// Numbers have `bits` bits after the point. Results are truncated, so the caller allows some for guard.
class FixedPoint {
public:
    explicit FixedPoint(size_t bits) : bits_(bits) {}

    [[nodiscard]] Complex one() const { return {power_of_two(bits_), 0}; }
    [[nodiscard]] Integer pi() const;
    [[nodiscard]] Complex multiply(const Complex& a, const Complex& b) const;
    [[nodiscard]] Complex divide(const Complex& a, const Complex& b) const;

    /// For a real part that is not negative, the relative error is a few units.
    [[nodiscard]] Complex exp(const Complex& z) const;

private:
    size_t bits_;
};

}  // namespace lanewise::arith
