#include "arith/prime_lanes.hpp"
#include "avx512/multiplier.hpp"

namespace lanewise::arith {

constinit const PrimeKernels PrimeKernels::avx512 =
    make_prime_kernels<avx512::LimbMultiplier, 2>(Backend::avx512);

}  // namespace lanewise::arith
