#include "curves/curve.hpp"

#include "base/fail.hpp"

namespace lanewise::curves {
namespace {

using namespace arith;

/// By^2 = x^3 + Ax^2 + x.
std::pair<Equation, std::optional<Point>> from_montgomery(const Integer& p, const Integer& a,
                                                          const Integer& b, std::optional<Point> point) {
    if (point) {
        point = {divide_mod(3 * point->x + a, 3 * b, p), divide_mod(point->y, b, p)};
    }
    return {{p, divide_mod(3 - a * a, 3 * b * b, p), divide_mod(2 * a * a * a - 9 * a, 27 * b * b * b, p)},
            point};
}

/// ax^2 + y^2 = 1 + dx^2y^2. Only the points with x = 0 are exceptions to the map.
std::pair<Equation, std::optional<Point>> from_twisted_edwards(const Integer& p, const Integer& a,
                                                               const Integer& d, std::optional<Point> point) {
    if (point && divides(p, point->x)) {
        point = divides(p, point->y - 1) ? std::nullopt : std::optional(Point{0, 0});
    } else if (point) {
        const Integer u = divide_mod(1 + point->y, 1 - point->y, p);
        point = {u, divide_mod(u, point->x, p)};
    }
    return from_montgomery(p, divide_mod(2 * (a + d), a - d, p), divide_mod(4, a - d, p), point);
}

std::vector<Integer> field_elements(const Curve& curve) {
    std::vector<Integer> numbers = {curve.coefficients[0], curve.coefficients[1]};
    if (curve.generator) {
        numbers.insert(numbers.end(), {curve.generator->x, curve.generator->y});
    }
    return numbers;
}

}  // namespace

void check_limits(const Curve& curve) {
    if (curve.p <= 3 || bit_length(curve.p) > most_bits) {
        fail(Fault::bad_input, "the field's size must be above 3, and have at most {} bits", most_bits);
    }
    std::vector<Integer> numbers = field_elements(curve);
    numbers.insert(numbers.end(), {curve.order, curve.cofactor});
    if (std::ranges::any_of(numbers, [](const Integer& n) { return bit_length(n) > most_bits + 1; })) {
        fail(Fault::bad_input, "a number of the curve is larger than any field, which has at most {} bits",
             most_bits);
    }
    if (curve.order < 0 || curve.cofactor < 0) {
        fail(Fault::bad_input, "the order or the cofactor is negative");
    }
}

Integer implied_cofactor(const Integer& p, const Integer& order) {
    if (p <= 0 || order <= 0 || order * order <= 16 * p) {
        fail(Fault::bad_input, "the cofactor is missing, and the order is too small to imply it");
    }
    return (p + 1 + sqrt(4 * p)) / order;
}

bool is_unreduced(const Curve& curve) {
    return std::ranges::any_of(field_elements(curve),
                               [&](const Integer& n) { return n < 0 || n >= curve.p; });
}

bool is_singular(const Curve& curve) {
    const auto& [s, t] = curve.coefficients;
    switch (curve.form) {
        case Form::montgomery:
            return divides(curve.p, t * (s * s - 4));
        case Form::edwards:
            return divides(curve.p, s * t * (1 - power(s, 4) * t));
        case Form::twisted_edwards:
            return divides(curve.p, s * t * (s - t));
        default:
            return divides(curve.p, 4 * s * s * s + 27 * t * t);
    }
}

bool has_generator_on_curve(const Curve& curve) {
    const auto& [s, t] = curve.coefficients;
    const auto& [x, y] = *curve.generator;
    switch (curve.form) {
        case Form::montgomery:
            return divides(curve.p, t * y * y - ((x + s) * x + 1) * x);
        case Form::edwards:
            return divides(curve.p, x * x + y * y - s * s * (1 + t * x * x * y * y));
        case Form::twisted_edwards:
            return divides(curve.p, s * x * x + y * y - 1 - t * x * x * y * y);
        default:
            return divides(curve.p, y * y - (x * x + s) * x - t);
    }
}

std::pair<Equation, std::optional<Point>> weierstrass_model(const Curve& curve) {
    const Integer& p = curve.p;
    const auto& [s, t] = curve.coefficients;
    std::optional<Point> point = curve.generator;
    switch (curve.form) {
        case Form::montgomery:
            return from_montgomery(p, s, t, point);
        case Form::edwards:
            if (point) {
                point = {divide_mod(point->x, s, p), divide_mod(point->y, s, p)};
            }
            return from_twisted_edwards(p, 1, power(s, 4) * t, point);
        case Form::twisted_edwards:
            return from_twisted_edwards(p, s, t, point);
        default:
            if (point) {
                point = {mod(point->x, p), mod(point->y, p)};
            }
            return {{p, mod(s, p), mod(t, p)}, point};
    }
}

Group trusted_group(const Curve& curve) {
    const auto [equation, generator] = weierstrass_model(curve);
    return {equation, generator.value(), curve.order, curve.cofactor};
}

std::optional<size_t> small_embedding_degree(const Integer& p, const Integer& n, size_t most) {
    const Integer base = p % n;
    Integer x = base;
    Integer product;
    for (size_t degree = 1; degree <= most; ++degree, product = x * base, x = product % n) {
        if (x == 1) {
            return degree;
        }
    }
    return std::nullopt;
}

}  // namespace lanewise::curves
