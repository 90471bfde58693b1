#include "avx2/lanes.hpp"
#include "crypto/aes/bitsliced.hpp"

namespace lanewise::avx2 {
namespace {

struct Sliced : Lanes {
    static constexpr bool shuffles_bytes = true;

    LANEWISE_INLINE static Vec multiply(Vec a, Vec b) { return as<Vec>(_mm256_mul_epu32(raw(a), raw(b))); }
};

}  // namespace
}  // namespace lanewise::avx2

namespace lanewise::aes {

constinit const Engine Engine::bitsliced_avx2 = Bitsliced<avx2::Sliced>::engine("bitsliced/avx2");

}  // namespace lanewise::aes
