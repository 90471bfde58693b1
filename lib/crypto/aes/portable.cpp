#include "crypto/aes/bitsliced.hpp"

namespace lanewise::aes {
namespace {

struct Lanes : arith::BasicLanes<16> {
    static constexpr bool shuffles_bytes = false;

    LANEWISE_INLINE static Vec multiply(Vec a, Vec b) { return Vec{a[0] * b[0], a[1] * b[1]}; }
};

}  // namespace

constinit const Engine Engine::bitsliced_portable = Bitsliced<Lanes>::engine("bitsliced/portable");

}  // namespace lanewise::aes
