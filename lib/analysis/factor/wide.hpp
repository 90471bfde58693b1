// The methods on GMP, one number at a time. It takes what is too long for lanes, and is their plain twin.
#pragma once

#include "analysis/factor/curves.hpp"
#include "analysis/factor/kernels.hpp"

namespace lanewise::factor {

/// The result that a kernel would give for the odd n. Only ECM uses the curve.
[[nodiscard]] Integer run_wide(const Program& program, const Integer& n, uint32_t curve);

}  // namespace lanewise::factor
