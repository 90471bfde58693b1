// The portable permutation, compiled with BMI's three-operand rotation and and-not.
#include "avx2/lanes.hpp"
#include "crypto/sha3/make_kernels.hpp"

namespace lanewise::sha3 {

constinit const Kernels Kernels::avx2 = make_kernels<avx2::Lanes>();

}  // namespace lanewise::sha3
