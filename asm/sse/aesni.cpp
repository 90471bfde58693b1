#include "crypto/aes/hardware.hpp"
#include "sse/aes_lanes.hpp"

namespace lanewise::sse {
namespace {

struct AesNi : AesLanes {};

}  // namespace
}  // namespace lanewise::sse

namespace lanewise::aes {

constinit const Engine Engine::aesni_sse = Hardware<sse::AesNi>::engine("aesni/ssse3");

}  // namespace lanewise::aes
