#include "analysis/bada55/make_kernels.hpp"
#include "analysis/bada55/make_residue_kernels.hpp"
#include "neon/keccak_lanes.hpp"
#include "neon/multiplier.hpp"

namespace lanewise::bada55 {

constinit const Kernels Kernels::neon = make_kernels<lanewise::neon::TwoKeccakLanes>();
constinit const ResidueKernels ResidueKernels::neon =
    make_residue_kernels<lanewise::neon::LimbMultiplier<>>();

}  // namespace lanewise::bada55
