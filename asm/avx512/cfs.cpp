#include "avx512/lanes.hpp"
#include "crypto/cfs/make_kernels.hpp"

namespace lanewise::cfs {

constinit const Kernels Kernels::avx512 = make_kernels<avx512::Lanes>();

}  // namespace lanewise::cfs
