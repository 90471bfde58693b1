#include "avx2/lanes.hpp"
#include "crypto/aes/hardware.hpp"

namespace lanewise::avx2 {
namespace {

struct Vaes : Lanes {
    LANEWISE_INLINE static Vec round(Vec x, Vec key) {
        return as<Vec>(_mm256_aesenc_epi128(raw(x), raw(key)));
    }
    LANEWISE_INLINE static Vec last_round(Vec x, Vec key) {
        return as<Vec>(_mm256_aesenclast_epi128(raw(x), raw(key)));
    }

    template <int Words>
    LANEWISE_INLINE static Vec clmul(Vec a, Vec b) {
        return as<Vec>(_mm256_clmulepi64_epi128(raw(a), raw(b), Words));
    }

    LANEWISE_INLINE static Vec pin(Vec x) {
        asm("" : "+x"(x));
        return x;
    }

    LANEWISE_INLINE static Vec load_part(const uint8_t* from, size_t size) {
        return size == 16 ? as<Vec>(_mm256_zextsi128_si256(load<__m128i>(from)))
                          : load_at_most<Vec>(from, size);
    }

    LANEWISE_INLINE static void store_part(uint8_t* to, size_t size, Vec x) {
        __builtin_memcpy(to, &x, size);
    }
};

}  // namespace
}  // namespace lanewise::avx2

namespace lanewise::aes {

constinit const Engine Engine::vaes_avx2 = Hardware<avx2::Vaes>::engine("vaes/avx2");

}  // namespace lanewise::aes
