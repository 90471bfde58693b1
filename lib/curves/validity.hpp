// Whether a curve is what its file claims. That says nothing of its strength.
#pragma once

#include <variant>

#include "curves/curve.hpp"

namespace lanewise::curves {

/// The first claim that is false.
struct Defect {
    std::string_view code;
    std::string_view complaint;
};

inline constexpr Defect field_not_prime = {"field-not-prime", "the field's size is not prime"};
inline constexpr Defect singular = {"singular", "the curve is singular"};
inline constexpr Defect generator_not_on_curve = {"generator-not-on-curve",
                                                  "the generator is not on the curve"};
inline constexpr Defect order_not_prime = {"order-not-prime", "the order is not prime"};
inline constexpr Defect order_mismatch = {"generator-order-mismatch",
                                          "the order is wrong: it is not that of the generator"};
inline constexpr Defect wrong_cofactor = {
    "wrong-cofactor", "the cofactor is wrong: times the order, it is not the number of points"};

/// Primes are probable ones. A missing generator becomes the cofactor times the first point that will do.
[[nodiscard]] std::variant<Group, Defect> validate(const Curve& curve);

/// Whether validate has proved the number of points. If not, that number has only fitted the points that it
/// tried, on the curve and on its twist.
[[nodiscard]] bool is_count_certain(const Group& group);

/// Throws Error, which names the defect, unless the curve is valid.
[[nodiscard]] Group valid_group(const Curve& curve);

}  // namespace lanewise::curves
