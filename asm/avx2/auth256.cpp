#include "avx2/lanes.hpp"
#include "crypto/auth256/sliced.hpp"

namespace lanewise::auth256 {

constinit const Kernels Kernels::avx2 = Sliced<avx2::Lanes>::kernels();

}  // namespace lanewise::auth256
