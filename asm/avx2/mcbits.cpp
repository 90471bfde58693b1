#include "avx2/lanes.hpp"
#include "crypto/mcbits/make_kernels.hpp"

namespace lanewise::mcbits {

constinit const Kernels Kernels::avx2 = make_kernels<avx2::Lanes>();

}  // namespace lanewise::mcbits
