#include "analysis/bit_flipping/kernels.hpp"
#include "neon/lanes.hpp"

namespace lanewise::bit_flipping {

constinit const Kernels Kernels::neon = {Backend::neon, bit_flipping::find_flips<neon::Lanes>};

}  // namespace lanewise::bit_flipping
