// The number of points of a small curve, by baby steps and giant steps on it and on its twist, after Mestre.
#pragma once

#include "curves/equation.hpp"

namespace lanewise::curves {

/// There a count takes 2^22 additions and 64 MiB.
inline constexpr size_t most_counted_bits = 82;

/// For a curve that is not singular, over a field of up to that size.
[[nodiscard]] Integer count_points(const Equation& equation);

}  // namespace lanewise::curves
