#include "crypto/mcbits/make_kernels.hpp"
#include "neon/lanes.hpp"

namespace lanewise::mcbits {

constinit const Kernels Kernels::neon = make_kernels<neon::Lanes>();

}  // namespace lanewise::mcbits
