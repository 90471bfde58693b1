// Discrete logarithms on elliptic curves and in Jacobians of genus 2, over prime fields (Miele's thesis,
// chapter 4); and on elliptic curves over binary fields (Schwabe's thesis, chapter 6). It is not for secrets.
// Link with -lgmp.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace lanewise::ecdlp {

/// Decimal, or hex after 0x.
using Number = std::string;

/// Mumford's pair, constant terms first. It is the identity unless it is given.
struct Divisor {
    std::vector<Number> u = {"1"};
    std::vector<Number> v = {};
};

/// Find k with target = k generator on y^2 = f(x). Elements of the field are from 0 to p - 1.
struct Problem {
    Number p;
    std::vector<Number> f;  ///< {b, a, "0", "1"}; or in genus 2, six coefficients that end in "1".
    Divisor generator;
    Divisor target;
    Number order;                                            ///< The generator's, or a multiple of it.
    std::optional<std::pair<Number, Number>> interval = {};  ///< The least and the most that k may be.

    /// Then p and the field's elements are polynomials, with the coefficient of z^i in bit i. The curve is
    /// y^2 + x y = f(x), and f is {b, "0", a, "1"}.
    bool is_binary = false;
};

/// The divisor of the point (x, y).
[[nodiscard]] Divisor point(const Number& x, const Number& y, const Number& p);
[[nodiscard]] Divisor binary_point(const Number& x, const Number& y);

/// The least k, verified and in decimal, or nothing if there is none. It takes about the root of the order's
/// largest prime in steps, and cannot be stopped. Throws Error if the problem is invalid.
[[nodiscard]] std::optional<Number> solve(const Problem& problem, unsigned threads = 1);

}  // namespace lanewise::ecdlp
