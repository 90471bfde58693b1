#include "analysis/bada55/make_kernels.hpp"
#include "analysis/bada55/make_residue_kernels.hpp"
#include "avx512/keccak_lanes.hpp"
#include "avx512/multiplier.hpp"

namespace lanewise::bada55 {

constinit const Kernels Kernels::avx512 = make_kernels<lanewise::avx512::EightKeccakLanes>();
constinit const ResidueKernels ResidueKernels::avx512 =
    make_residue_kernels<lanewise::avx512::HalfMultiplier>();

}  // namespace lanewise::bada55
