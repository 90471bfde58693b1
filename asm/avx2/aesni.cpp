// The same vectors as without AVX, but with three operands.
#include "crypto/aes/hardware.hpp"
#include "sse/aes_lanes.hpp"

namespace lanewise::avx2 {
namespace {

struct AesNi : sse::AesLanes {};

}  // namespace
}  // namespace lanewise::avx2

namespace lanewise::aes {

constinit const Engine Engine::aesni_avx2 = Hardware<avx2::AesNi>::engine("aesni/avx2");

}  // namespace lanewise::aes
