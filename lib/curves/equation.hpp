// Points of a public curve y^2 = x^3 + ax + b. Only multiply_secret takes constant time.
#pragma once

#include "arith/integer.hpp"

namespace lanewise::curves {

using arith::Integer;

/// No field is larger.
inline constexpr size_t most_bits = 2048;

struct Point {
    Integer x;
    Integer y;

    bool operator==(const Point&) const = default;
};

struct ProjectivePoint {
    Integer x;
    Integer y;
    Integer z;
};

/// p is a prime above 3, except where noted. Coefficients and coordinates are reduced.
struct Equation {
    Integer p;
    Integer a;
    Integer b;

    bool operator==(const Equation&) const = default;

    [[nodiscard]] Integer right_side(const Integer& x) const { return ((x * x + a) * x + b) % p; }
    [[nodiscard]] bool contains(const Point& point) const {
        return point.y * point.y % p == right_side(point.x);
    }

    /// 4a^3 + 27b^2, which is zero if the curve is singular.
    [[nodiscard]] Integer discriminant() const { return (4 * a * a * a + 27 * b * b) % p; }
    [[nodiscard]] Integer j_invariant() const {
        return arith::divide_mod(6912 * a * a * a, discriminant(), p);
    }

    /// By -1 if that is no square, and otherwise by the least number that is none.
    [[nodiscard]] Equation twist() const;

    /// The point with that x, and a y that is odd or even.
    [[nodiscard]] std::optional<Point> lift(const Integer& x, bool odd) const;

    /// The point with the least x from `x` on, and an even y that is not zero.
    [[nodiscard]] std::optional<Point> first_point(Integer x) const;

    /// Nothing stands for the neutral element. The factor is not negative.
    [[nodiscard]] std::optional<Point> multiply(const Integer& factor, const Point& point) const;

    /// For any odd p. Modulo each of its primes the result is right, or else all zero, as it is for y = 0.
    [[nodiscard]] ProjectivePoint multiply_projective(const Integer& factor, const Point& point) const;

    /// Writes x and then y, each big-endian and as long as p. The scalar is big-endian and secret, as is the
    /// result. The point's order is odd, and does not divide the scalar.
    void multiply_secret(ByteSpan out, ByteView scalar, const Point& point) const;
};

}  // namespace lanewise::curves
