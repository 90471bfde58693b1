#include "crypto/auth256/sliced.hpp"
#include "neon/lanes.hpp"

namespace lanewise::auth256 {

constinit const Kernels Kernels::neon = Sliced<neon::Lanes>::kernels();

}  // namespace lanewise::auth256
