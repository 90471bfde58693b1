#include "avx2/lanes.hpp"
#include "crypto/cfs/make_kernels.hpp"

namespace lanewise::cfs {

constinit const Kernels Kernels::avx2 = make_kernels<avx2::Lanes>();

}  // namespace lanewise::cfs
