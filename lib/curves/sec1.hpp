// The encodings of SEC 1: points, and the parameters of curves over prime fields.
#pragma once

#include "curves/curve.hpp"

namespace lanewise::curves {

inline constexpr std::string_view parameters_label = "EC PARAMETERS";

/// Uncompressed.
[[nodiscard]] Bytes encode_point(const Integer& p, const Point& point);

/// Compressed or not. Only a compressed point is tested: there is nothing if its x is on no point. Throws
/// Error if the encoding is wrong.
[[nodiscard]] std::optional<Point> decode_point(const Equation& equation, ByteView bytes,
                                                std::string_view what);

/// Explicit parameters, in DER.
[[nodiscard]] Bytes encode_parameters(const Group& group);

/// Explicit parameters, or the OID of a standard curve. Throws Error if they are malformed.
[[nodiscard]] Curve decode_parameters(ByteView der);

}  // namespace lanewise::curves
