// Instances in the JSON of dlp-instance/1.
#pragma once

#include "analysis/dlp/plant.hpp"
#include "curves/curve.hpp"
#include "support/json.hpp"

namespace lanewise::cli {

/// Throws Error unless it is valid.
[[nodiscard]] dlp::Instance read_instance(ByteView file, std::string_view name);

/// The same, for a verb that ignores the target. The file may also be a curve in any form that curve-audit
/// reads, and the generator stands in for a target that is missing.
[[nodiscard]] dlp::Instance read_group(ByteView file, std::string_view name);

/// On its Weierstrass model, with the generator for a target.
[[nodiscard]] dlp::Instance instance_on(const curves::Curve& curve);

[[nodiscard]] nlohmann::ordered_json to_json(const dlp::Instance& instance,
                                             const std::optional<arith::Integer>& cofactor);

/// The polynomial with those powers. Throws Error unless it makes a field that we take.
[[nodiscard]] arith::Integer binary_modulus(std::span<const arith::Integer> powers);

}  // namespace lanewise::cli
