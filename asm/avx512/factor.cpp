#include "analysis/factor/make_kernels.hpp"
#include "avx512/multiplier.hpp"

namespace lanewise::factor {

using arith::LazyRing;
using arith::WordRing;
using One = avx512::LimbMultiplier;
using Two = arith::Interleaved<One, 2>;
using Halves = arith::Interleaved<avx512::HalfMultiplier, 2>;

constinit const FactorKernels FactorKernels::avx512 =
    make_factor_kernels<avx512::Lanes, WordRing<Two>, WordRing<Halves>, LazyRing<Two, 2>, LazyRing<Two, 3>,
                        LazyRing<One, 4>, LazyRing<One, 5>, LazyRing<One, 8>, LazyRing<One, 11>>();

}  // namespace lanewise::factor
