#include "analysis/factor/make_kernels.hpp"
#include "avx512/multiplier.hpp"

namespace lanewise::factor {

constinit const FactorKernels FactorKernels::avx512 =
    make_split_kernels<avx512::Lanes, avx512::LimbMultiplier>();

}  // namespace lanewise::factor
