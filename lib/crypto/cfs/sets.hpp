// Checks on the arguments of CFS's functions.
#pragma once

#include "crypto/cfs/profile.hpp"
#include "lanewise/cfs.hpp"

namespace lanewise::cfs {

/// The library's own copy of the set. Throws Error if it has none.
[[nodiscard]] const ParameterSet& known(const ParameterSet& set);

}  // namespace lanewise::cfs
