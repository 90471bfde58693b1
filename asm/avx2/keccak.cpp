// The portable permutation, compiled with BMI's three-operand rotation and and-not.
#include "crypto/sha3/keccak.hpp"

#include "avx2/lanes.hpp"

namespace lanewise::sha3 {

constinit const Kernels Kernels::avx2 = {Backend::avx2, keccak_permute<ScalarKeccakLane<avx2::Lanes>>};

}  // namespace lanewise::sha3
