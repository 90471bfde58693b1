#include "analysis/rho/passes.hpp"
#include "avx512/multiplier.hpp"
#include "avx512/walk_lanes.hpp"

namespace lanewise::avx512 {
namespace {

struct Walking : LimbMultiplier, WalkLanes {};

using rho::kernel_for;
using One = rho::Bundle<Walking, 1>;
using Two = rho::Bundle<Walking, 2>;
using Four = rho::Bundle<Walking, 4>;

constexpr rho::Kernel kernels[] = {
    kernel_for<1, Four, 1>,  kernel_for<1, Four, 2>, kernel_for<1, Two, 3>, kernel_for<1, Two, 4>,
    rho::folded_kernel<Two>, kernel_for<1, Two, 5>,  kernel_for<2, Two, 1>, kernel_for<2, Two, 2>,
    kernel_for<2, Two, 3>,   kernel_for<2, One, 5>,
};

}  // namespace
}  // namespace lanewise::avx512

constinit const lanewise::rho::WalkKernels lanewise::rho::WalkKernels::avx512 = {
    Backend::avx512, lanewise::avx512::kernels, sizeof lanewise::avx512::kernels / sizeof(Kernel)};
