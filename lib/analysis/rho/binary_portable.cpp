#include "analysis/rho/binary_passes.hpp"
#include "analysis/rho/sliced_passes.hpp"

namespace lanewise::rho {
namespace {

/// The baseline's own vectors, so that a circuit's values stay in registers.
struct Narrow : arith::BasicLanes<16> {};

}  // namespace

constinit const BinaryKernels BinaryKernels::portable =
    binary_kernels<Single<PlainCarryless>>(Backend::portable);
constinit const SlicedKernels SlicedKernels::portable = sliced_kernels<Narrow>(Backend::portable);

}  // namespace lanewise::rho
