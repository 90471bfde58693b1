#include "avx512/lanes.hpp"
#include "crypto/aes/hardware.hpp"

namespace lanewise::avx512 {
namespace {

struct Vaes : Lanes {
    LANEWISE_INLINE static Vec round(Vec x, Vec key) {
        return as<Vec>(_mm512_aesenc_epi128(raw(x), raw(key)));
    }
    LANEWISE_INLINE static Vec last_round(Vec x, Vec key) {
        return as<Vec>(_mm512_aesenclast_epi128(raw(x), raw(key)));
    }

    template <int Words>
    LANEWISE_INLINE static Vec clmul(Vec a, Vec b) {
        return as<Vec>(_mm512_clmulepi64_epi128(raw(a), raw(b), Words));
    }

    LANEWISE_INLINE static Vec pin(Vec x) {
        asm("" : "+v"(x));
        return x;
    }

    /// A masked store is not forwarded to a later load, so one block goes without a mask.
    LANEWISE_INLINE static Vec load_part(const uint8_t* from, size_t size) {
        return as<Vec>(size == 16 ? _mm512_zextsi128_si512(load<__m128i>(from))
                                  : _mm512_maskz_loadu_epi8(pow2(size) - 1, from));
    }

    LANEWISE_INLINE static void store_part(uint8_t* to, size_t size, Vec x) {
        size == 16 ? store(to, _mm512_castsi512_si128(raw(x)))
                   : _mm512_mask_storeu_epi8(to, pow2(size) - 1, raw(x));
    }
};

}  // namespace
}  // namespace lanewise::avx512

namespace lanewise::aes {

constinit const Engine Engine::vaes_avx512 = Hardware<avx512::Vaes>::engine("vaes/avx512");

}  // namespace lanewise::aes
