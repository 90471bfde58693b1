#include "analysis/rho/sliced_passes.hpp"
#include "neon/register.hpp"

namespace lanewise::rho {

constinit const SlicedKernels SlicedKernels::neon = sliced_kernels<neon::Register>(Backend::neon);

}  // namespace lanewise::rho
