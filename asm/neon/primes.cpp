#include "arith/prime_lanes.hpp"
#include "neon/multiplier.hpp"

namespace lanewise::arith {

constinit const PrimeKernels PrimeKernels::neon =
    make_prime_kernels<neon::LimbMultiplier<>, 2>(Backend::neon);

}  // namespace lanewise::arith
