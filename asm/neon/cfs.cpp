#include "crypto/cfs/make_kernels.hpp"
#include "neon/lanes.hpp"

namespace lanewise::cfs {

constinit const Kernels Kernels::neon = make_kernels<neon::Lanes>();

}  // namespace lanewise::cfs
