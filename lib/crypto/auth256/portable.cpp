#include "crypto/auth256/sliced.hpp"

namespace lanewise::auth256 {

constinit const Kernels Kernels::portable = Sliced<arith::PortableLanes>::kernels();

}  // namespace lanewise::auth256
