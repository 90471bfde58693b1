#include "analysis/factor/make_kernels.hpp"
#include "neon/multiplier.hpp"

namespace lanewise::factor {
namespace {

template <size_t Limbs, size_t Radix, size_t Vectors>
using Ring = arith::LazyRing<arith::Interleaved<neon::LimbMultiplier<Radix>, Vectors>, Limbs>;

using Halves = arith::WordRing<arith::Interleaved<neon::LimbMultiplier<32>, 2>>;

}  // namespace

constinit const FactorKernels FactorKernels::neon =
    make_factor_kernels<neon::Register, Ring<2, 30, 2>, Halves, Ring<3, 30, 2>, Ring<4, 30, 2>,
                        Ring<5, 29, 1>, Ring<7, 29, 1>, Ring<9, 29, 1>, Ring<14, 29, 1>, Ring<19, 29, 1>>();

}  // namespace lanewise::factor
