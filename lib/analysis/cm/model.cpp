#include "analysis/cm/model.hpp"

#include "analysis/cm/rows.hpp"

namespace lanewise::cm {
namespace {

using namespace arith;
using namespace curves;

Equation from_row(const Row& row, const Integer& p) {
    const Integer w = row.degree == 1   ? Integer(1)
                      : row.degree == 2 ? sqrt_mod(row.radicand, p).value()
                                        : roots_mod({-row.radicand, 0, 0, 1}, p).at(0);
    const auto at_w = [&](const std::array<long, 3>& c) -> Integer { return (c[2] * w + c[1]) * w + c[0]; };
    return {p, mod(at_w(row.a), p), mod(row.b_factor * at_w(row.b), p)};
}

Equation from_invariant(const Integer& j, const Integer& p) {
    const Integer c = divide_mod(27 * j, 4 * (j - 1728), p);
    return {p, p - c, c};
}

/// The cofactor times the first point for which that is not neutral.
Point first_generator(const Equation& e, unsigned cofactor) {
    for (Point point = e.first_point(1).value();; point = e.first_point(point.x + 1).value()) {
        if (const std::optional<Point> multiple = e.multiply(cofactor, point)) {
            return *multiple;
        }
    }
}

/// The curve or its twist, whichever has the trace. For most rows the Jacobi symbol tells.
Equation oriented(const Equation& e, unsigned d, const Accepted& accepted) {
    const Integer u = abs(accepted.trace);
    const bool right = row_of(d) != nullptr && d != 3 && d != 8 && d != 243
                           ? jacobi(2 * u, d) * u == accepted.trace
                           : !e.multiply(accepted.order, first_generator(e, accepted.cofactor));
    return right ? e : e.twist();
}

/// With u and v even, all three points of order 2 are rational, and there may be no Montgomery model. Moved
/// to put one of them at 0, the curve is y^2 = x (x^2 + 3rx + s). The isogeny with that kernel leads to y^2 =
/// x (x^2 - 6rx + 9r^2 - 4s), whose last coefficient is a square, and whose group is cyclic at 2 if s is
/// none. Since -1 is no square, that holds for one root or for all three.
Integer montgomery_coefficient(const Equation& e) {
    const std::vector<Integer> roots = roots_mod({e.b, e.a, 0, 1}, e.p);
    const Integer& r = roots.at(static_cast<size_t>(
        std::ranges::find_if(roots, [&](const Integer& x) { return jacobi(3 * x * x + e.a, e.p) == -1; }) -
        roots.begin()));
    return divide_mod(-6 * r, sqrt_mod(-3 * r * r - 4 * e.a, e.p).value(), e.p);
}

void make_montgomery(Curve& curve, const Equation& e, unsigned cofactor) {
    const Integer a = montgomery_coefficient(e);
    curve.form = Form::montgomery;
    curve.coefficients = {a, 1};
    const Point point = first_generator(weierstrass_model(curve).first, cofactor);
    curve.generator = {divide_mod(3 * point.x - a, 3, e.p), point.y};
}

/// The Montgomery curve is the twisted Edwards curve (A + 2, A - 2), and inverting y exchanges those two.
/// Just one of them is a square, so d is none, and the addition law is complete.
void make_edwards(Curve& curve) {
    const Integer& p = curve.p;
    const Integer a = curve.coefficients[0];
    const auto [u, v] = *curve.generator;
    const int sign = jacobi(a + 2, p);
    curve.form = Form::edwards;
    curve.coefficients = {1, divide_mod(a - 2 * sign, a + 2 * sign, p)};
    curve.generator = {divide_mod(sqrt_mod(a + 2 * sign, p).value() * u, v, p),
                       divide_mod(u - sign, u + sign, p)};
}

}  // namespace

Curve build_curve(const Recipe& recipe, unsigned d, const Polynomial& class_polynomial,
                  const Accepted& accepted) {
    const Integer& p = accepted.p;
    const Row* const row = row_of(d);
    const Equation e =
        oriented(row != nullptr ? from_row(*row, p) : from_invariant(roots_mod(class_polynomial, p).at(0), p),
                 d, accepted);
    Curve curve;
    curve.p = p;
    curve.order = accepted.order;
    curve.cofactor = accepted.cofactor;
    if (recipe.form == Form::weierstrass) {
        curve.coefficients = {e.a, e.b};
        curve.generator = first_generator(e, accepted.cofactor);
    } else {
        make_montgomery(curve, e, accepted.cofactor);
    }
    if (recipe.form == Form::edwards) {
        make_edwards(curve);
    }
    return curve;
}

}  // namespace lanewise::cm
