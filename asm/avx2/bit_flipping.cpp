#include "analysis/bit_flipping/kernels.hpp"
#include "avx2/lanes.hpp"

namespace lanewise::bit_flipping {

constinit const Kernels Kernels::avx2 = {Backend::avx2, bit_flipping::find_flips<avx2::Lanes>};

}  // namespace lanewise::bit_flipping
