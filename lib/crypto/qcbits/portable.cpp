#include "crypto/qcbits/make_kernels.hpp"

namespace lanewise::qcbits {

constinit const Kernels Kernels::portable = make_kernels<arith::PortableLanes, PortableMultiplier>();

}  // namespace lanewise::qcbits
