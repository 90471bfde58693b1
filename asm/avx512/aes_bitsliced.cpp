#include "avx512/lanes.hpp"
#include "crypto/aes/bitsliced.hpp"

namespace lanewise::avx512 {
namespace {

struct Sliced : Lanes {
    static constexpr bool shuffles_bytes = true;

    LANEWISE_INLINE static Vec multiply(Vec a, Vec b) { return as<Vec>(_mm512_mul_epu32(raw(a), raw(b))); }
};

}  // namespace
}  // namespace lanewise::avx512

namespace lanewise::aes {

constinit const Engine Engine::bitsliced_avx512 = Bitsliced<avx512::Sliced>::engine("bitsliced/avx512");

}  // namespace lanewise::aes
