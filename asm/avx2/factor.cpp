#include "analysis/factor/make_kernels.hpp"
#include "avx2/multiplier.hpp"

namespace lanewise::factor {
namespace {

template <size_t Limbs, size_t Radix, size_t Vectors>
using Ring = arith::LazyRing<arith::Interleaved<avx2::LimbMultiplier<Radix>, Vectors>, Limbs>;

using Halves = arith::WordRing<arith::Interleaved<avx2::LimbMultiplier<32>, 2>>;

}  // namespace

constinit const FactorKernels FactorKernels::avx2 =
    make_factor_kernels<avx2::Lanes, Ring<2, 30, 2>, Halves, Ring<3, 30, 2>, Ring<4, 30, 1>, Ring<5, 29, 1>,
                        Ring<6, 29, 1>, Ring<7, 29, 1>, Ring<9, 29, 1>, Ring<11, 29, 1>, Ring<14, 29, 1>,
                        Ring<19, 29, 1>>();

}  // namespace lanewise::factor
