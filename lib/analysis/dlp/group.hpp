// The Jacobian of y^2 = f(x) over a prime field, for f of degree 3 or 5; or the points of y^2 + x y = f(x)
// over a binary field. Nothing in this folder is secret.
//
// This is the plain form, on GMP, for any size and any case of the group law.
#pragma once

#include "arith/polynomial.hpp"

namespace lanewise::dlp {

using arith::Integer;
using arith::Polynomial;

/// Mumford's pair: u is monic, of degree up to the genus, and divides f - v^2; v is reduced modulo u. The
/// point (x0, y0) is u = x - x0 and v = y0.
struct Element {
    Polynomial u = {1};
    Polynomial v;

    /// The coefficient of x^i in v, which may be beyond its end.
    [[nodiscard]] const Integer& v_at(size_t i) const;

    [[nodiscard]] bool is_zero() const { return u.size() == 1; }
    bool operator==(const Element&) const = default;

    /// Its bits are as good as random, and it is the same on every machine.
    [[nodiscard]] uint64_t fingerprint() const;
};

/// For a monic f with no repeated root, and an odd prime p. In genus 1, f has no x^2.
///
/// Over a binary field, the bits of a number are a polynomial's coefficients, and p is an irreducible one.
/// There f is x^3 + a x^2 + b, and b is not zero.
struct Group {
    Integer p;
    Polynomial f;
    bool is_binary = false;

    [[nodiscard]] static Group binary(const Integer& p, const Integer& a, const Integer& b) {
        return {p, {b, 0, a, 1}, true};
    }

    [[nodiscard]] size_t genus() const { return f.size() / 2 - 1; }
    [[nodiscard]] Integer field_size() const;

    /// Of a binary field.
    [[nodiscard]] size_t degree() const { return arith::bit_length(p) - 1; }
    [[nodiscard]] bool is_koblitz() const { return is_binary && f[0] == 1 && f[2] <= 1; }

    [[nodiscard]] Element point(const Integer& x, const Integer& y) const;
    [[nodiscard]] Integer x_of(const Element& point) const;

    /// Squares both coordinates of a point on a binary curve, so many times.
    [[nodiscard]] Element frobenius(const Element& a, size_t times = 1) const;

    [[nodiscard]] Element add(const Element& a, const Element& b) const;
    [[nodiscard]] Element negate(Element a) const;

    // These two are for prime fields.

    /// The sum by Cantor's algorithm, which `add` leaves only the rare cases to.
    [[nodiscard]] Element compose(const Element& a, const Element& b) const;

    /// Of the chord or the tangent through two points of an elliptic curve that are not opposite.
    [[nodiscard]] Integer slope(const Element& a, const Element& b) const;

    /// For any sign of k.
    [[nodiscard]] Element multiply(const Integer& k, const Element& a) const;
};

}  // namespace lanewise::dlp
