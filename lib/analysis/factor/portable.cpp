#include "analysis/factor/make_kernels.hpp"
#include "arith/lanes.hpp"

namespace lanewise::factor {

template <size_t Limbs>
using Ring = arith::LazyRing<arith::ScalarMultiplier, Limbs>;

constinit const FactorKernels FactorKernels::portable =
    make_factor_kernels<arith::PortableLanes, Ring<1>, Ring<2>, Ring<3>, Ring<5>, Ring<7>, Ring<9>>();

}  // namespace lanewise::factor
