#include "curves/validity.hpp"

#include "arith/primality.hpp"
#include "base/fail.hpp"
#include "curves/counting.hpp"

namespace lanewise::curves {
namespace {

/// Below this the points are counted.
constexpr long counted_below = 1 << 16;

bool kills_points(const Equation& e, const Integer& count) {
    const size_t points_tried = arith::bit_length(e.p) <= 536 ? 8 : 2;
    std::optional<Point> point = e.first_point(0);
    for (size_t i = 0; point && i < points_tried; ++i, point = e.first_point(point->x + 1)) {
        if (e.multiply(count, *point)) {
            return false;
        }
    }
    return true;
}

bool has_its_count(const Group& group) {
    const Equation& e = group.equation;
    const Integer count = group.order * group.cofactor;
    if (e.p < counted_below) {
        return count == count_points(e);
    }
    // Hasse's interval has room for only one multiple of a large order.
    return group.trace() * group.trace() <= 4 * e.p &&
           (is_count_certain(group) ||
            (kills_points(e, count) && kills_points(e.twist(), group.twist_order())));
}

/// A multiple of the first point that has one of that order, if the count is right.
std::optional<Point> find_generator(const Equation& e, const Integer& order, Integer cofactor) {
    const size_t powers = cofactor == 0 ? 0 : arith::remove_factor(cofactor, order);
    Integer x = 0;
    for (size_t tried = 0; tried < (e.p < counted_below ? counted_below : 64) && x < e.p; ++x) {
        std::optional<Point> point = e.lift(x, false);
        tried += point ? 1 : 0;
        point = point ? e.multiply(cofactor, *point) : std::nullopt;
        for (size_t i = 0; point && i < powers; ++i) {
            point = e.multiply(order, *point).value_or(*point);
        }
        if (point) {
            return point;
        }
    }
    return std::nullopt;
}

}  // namespace

std::variant<Group, Defect> validate(const Curve& curve) {
    const std::vector<bool> prime = arith::are_probable_primes(std::array{curve.p, curve.order});
    if (!prime[0]) {
        return field_not_prime;
    }
    if (is_singular(curve)) {
        return singular;
    }
    if (curve.generator && !has_generator_on_curve(curve)) {
        return generator_not_on_curve;
    }
    if (!prime[1]) {
        return order_not_prime;
    }
    auto [equation, generator] = weierstrass_model(curve);
    if (!curve.generator) {
        generator = find_generator(equation, curve.order, curve.cofactor);
    }
    if (!generator || equation.multiply(curve.order, *generator)) {
        return curve.generator ? order_mismatch : wrong_cofactor;
    }
    Group group = {equation, *generator, curve.order, curve.cofactor};
    if (!has_its_count(group)) {
        return wrong_cofactor;
    }
    return group;
}

bool is_count_certain(const Group& group) {
    return group.equation.p < counted_below || group.order * group.order > 16 * group.equation.p;
}

Group valid_group(const Curve& curve) {
    std::variant<Group, Defect> result = validate(curve);
    if (const Defect* const defect = std::get_if<Defect>(&result)) {
        fail(Fault::bad_input, "{} ({})", defect->complaint, defect->code);
    }
    return std::get<Group>(std::move(result));
}

}  // namespace lanewise::curves
