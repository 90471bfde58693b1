#include "crypto/cfs/make_kernels.hpp"

namespace lanewise::cfs {

constinit const Kernels Kernels::portable = make_kernels<arith::PortableLanes>();

}  // namespace lanewise::cfs
