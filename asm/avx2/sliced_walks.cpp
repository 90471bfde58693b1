#include "analysis/rho/sliced_passes.hpp"
#include "avx2/lanes.hpp"

constinit const lanewise::rho::SlicedKernels lanewise::rho::SlicedKernels::avx2 =
    sliced_kernels<lanewise::avx2::Lanes>(Backend::avx2);
