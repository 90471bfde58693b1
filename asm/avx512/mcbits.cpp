#include "avx512/lanes.hpp"
#include "crypto/mcbits/make_kernels.hpp"

namespace lanewise::mcbits {

constinit const Kernels Kernels::avx512 = make_kernels<avx512::Lanes>();

}  // namespace lanewise::mcbits
