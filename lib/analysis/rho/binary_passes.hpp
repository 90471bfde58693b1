// The carry-less kernels of one back end.
#pragma once

#include "analysis/rho/binary_kernels.hpp"
#include "analysis/rho/binary_step.hpp"
#include "analysis/rho/passes.hpp"

namespace lanewise::rho {

template <template <class> class Steps, class M, size_t Limbs>
inline constexpr Kernel binary_kernel = Passes<Steps<CarrylessField<M, Limbs>>>::kernel(64 * Limbs);

template <class M>
constexpr BinaryKernels binary_kernels(Backend backend) {
    return {backend,
            {binary_kernel<BinaryStepper, M, 1>, binary_kernel<BinaryStepper, M, 2>,
             binary_kernel<BinaryStepper, M, 3>},
            {binary_kernel<FrobeniusStepper, M, 1>, binary_kernel<FrobeniusStepper, M, 2>,
             binary_kernel<FrobeniusStepper, M, 3>},
            M::layout};
}

}  // namespace lanewise::rho
