// An endless list of Edwards curves with a = -1 whose orders tend to be smooth, each as a point of infinite
// order.
#pragma once

#include <array>

#include "arith/integer.hpp"

namespace lanewise::factor {

using arith::Integer;

/// X, Y and Z.
using CurvePoint = std::array<Integer, 3>;

/// The point of a curve, with coordinates from 0 to n - 1 or of at most small_coordinate_bits. It is a
/// constant, or else made in `room`.
[[nodiscard]] const CurvePoint& curve_point(uint32_t curve, const Integer& n, CurvePoint& room);

}  // namespace lanewise::factor
