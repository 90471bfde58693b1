#include "analysis/rho/passes.hpp"

namespace lanewise::rho {
namespace {

struct Scalar : Single<arith::ScalarMultiplier> {};

constexpr Kernel kernels[] = {
    kernel_for<1, Scalar, 1>, kernel_for<1, Scalar, 2>, kernel_for<1, Scalar, 3>,
    kernel_for<1, Scalar, 4>, kernel_for<1, Scalar, 5>, kernel_for<2, Scalar, 1>,
    kernel_for<2, Scalar, 2>, kernel_for<2, Scalar, 3>, kernel_for<2, Scalar, 5>,
};

}  // namespace

constinit const WalkKernels WalkKernels::portable = {Backend::portable, kernels,
                                                     sizeof kernels / sizeof(Kernel)};

}  // namespace lanewise::rho
