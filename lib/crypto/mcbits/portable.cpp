#include "crypto/mcbits/make_kernels.hpp"

namespace lanewise::mcbits {

constinit const Kernels Kernels::portable = make_kernels<arith::PortableLanes>();

}  // namespace lanewise::mcbits
