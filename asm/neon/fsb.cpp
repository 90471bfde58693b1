#include "analysis/fsb/compress.hpp"
#include "neon/register.hpp"

namespace lanewise::fsb {

constinit const Kernels Kernels::neon = kernels_for<lanewise::neon::Register>();

}  // namespace lanewise::fsb
