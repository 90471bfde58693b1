#include "crypto/aes/bitsliced.hpp"

namespace lanewise::aes {
namespace {

struct Lanes : arith::BasicLanes<16> {
    static constexpr bool shuffles_bytes = false;

    LANEWISE_INLINE static Vec multiply(Vec a, Vec b) { return a * b; }
};

}  // namespace

constinit const Engine Engine::bitsliced_portable = Bitsliced<Lanes>::engine("bitsliced/portable");

}  // namespace lanewise::aes
