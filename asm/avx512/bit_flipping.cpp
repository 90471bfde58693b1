#include "analysis/bit_flipping/kernels.hpp"
#include "avx512/lanes.hpp"

namespace lanewise::bit_flipping {

constinit const Kernels Kernels::avx512 = {Backend::avx512, bit_flipping::find_flips<avx512::Lanes>};

}  // namespace lanewise::bit_flipping
