// The search of Miele's thesis (section 6.3) on GMP, as a baseline for curvegen.
#pragma once

#include "analysis/cm/model.hpp"

namespace lanewise::bench {

/// For a recipe that has only a size and twist security. The curve is not the one that curvegen derives.
[[nodiscard]] curves::Curve thesis_sieve(const cm::Recipe& recipe, uint64_t seed);

}  // namespace lanewise::bench
