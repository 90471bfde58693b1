#include "analysis/rho/sliced_passes.hpp"
#include "avx512/lanes.hpp"

constinit const lanewise::rho::SlicedKernels lanewise::rho::SlicedKernels::avx512 =
    sliced_kernels<lanewise::avx512::Lanes>(Backend::avx512);
