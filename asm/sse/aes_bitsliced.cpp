#include "crypto/aes/bitsliced.hpp"
#include "sse/aes_lanes.hpp"

namespace lanewise::sse {
namespace {

struct Sliced : AesLanes {};

}  // namespace
}  // namespace lanewise::sse

namespace lanewise::aes {

constinit const Engine Engine::bitsliced_sse = Bitsliced<sse::Sliced>::engine("bitsliced/ssse3");

}  // namespace lanewise::aes
