// Counting points by the algorithm of Schoof, Elkies and Atkin, in libpari.
#pragma once

#include "analysis/bada55/space.hpp"

namespace lanewise::cli {

[[nodiscard]] bool has_sea();

/// They count by whichever is faster for each curve. Throws Error, which says what to install, if they cannot
/// count over a field of so many bits.
[[nodiscard]] bada55::Means means_for(size_t bits, bool may_use_sea);

}  // namespace lanewise::cli
