#include "analysis/rho/passes.hpp"
#include "avx2/multiplier.hpp"
#include "avx2/walk_lanes.hpp"

namespace lanewise::avx2 {
namespace {

struct Walking : LimbMultiplier<>, WalkLanes {};

using rho::kernel_for;
using One = rho::Bundle<Walking, 1>;
using Two = rho::Bundle<Walking, 2>;

constexpr rho::Kernel kernels[] = {
    kernel_for<1, Two, 2>, kernel_for<1, Two, 3>, kernel_for<1, Two, 4>,   kernel_for<1, Two, 5>,
    kernel_for<1, Two, 6>, kernel_for<1, One, 7>, rho::folded_kernel<One>, kernel_for<1, One, 9>,
    kernel_for<2, Two, 2>, kernel_for<2, Two, 3>, kernel_for<2, One, 5>,   kernel_for<2, One, 9>,
};

}  // namespace
}  // namespace lanewise::avx2

constinit const lanewise::rho::WalkKernels lanewise::rho::WalkKernels::avx2 = {
    Backend::avx2, lanewise::avx2::kernels, sizeof lanewise::avx2::kernels / sizeof(Kernel)};
