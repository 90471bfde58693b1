#include "avx2/mulx_field.hpp"
#include "crypto/curve25519/make_kernels.hpp"

namespace lanewise::curve25519 {

constinit const Design Design::avx2_mulx = make_design<avx2::MulxField>("mulx");

}  // namespace lanewise::curve25519
