#include "arith/prime_lanes.hpp"
#include "avx2/multiplier.hpp"

namespace lanewise::arith {

constinit const PrimeKernels PrimeKernels::avx2 =
    make_prime_kernels<avx2::LimbMultiplier<>, 2>(Backend::avx2);

}  // namespace lanewise::arith
