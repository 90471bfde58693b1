#include "analysis/rho/passes.hpp"
#include "neon/multiplier.hpp"

namespace lanewise::neon {
namespace {

struct Walking : LimbMultiplier<>, WalkLanes {};

using rho::kernel_for;
using One = rho::Bundle<Walking, 1>;
using Two = rho::Bundle<Walking, 2>;

constexpr rho::Kernel kernels[] = {
    kernel_for<1, Two, 2>, kernel_for<1, Two, 3>, kernel_for<1, Two, 4>, kernel_for<1, One, 5>,
    kernel_for<1, One, 7>, kernel_for<1, One, 9>, kernel_for<2, Two, 2>, kernel_for<2, Two, 3>,
    kernel_for<2, One, 5>, kernel_for<2, One, 9>,
};

}  // namespace
}  // namespace lanewise::neon

constinit const lanewise::rho::WalkKernels lanewise::rho::WalkKernels::neon = {
    Backend::neon, lanewise::neon::kernels, sizeof lanewise::neon::kernels / sizeof(Kernel)};
