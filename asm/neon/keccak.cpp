#include "crypto/sha3/make_kernels.hpp"
#include "neon/keccak_lanes.hpp"

namespace lanewise::sha3 {

constinit const Kernels Kernels::neon = make_kernels<neon::Register, neon::TwoKeccakLanes>(
    arith::keccak_permute<arith::PlainKeccakLane<neon::Register>>,
    arith::keccak_permute_two<neon::TwoKeccakLanes>);

}  // namespace lanewise::sha3
