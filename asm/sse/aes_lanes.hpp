// The lane types of AES for vectors of one block. crypto/aes has the contracts.
#pragma once

#include <immintrin.h>

#include "arith/lanes.hpp"

namespace lanewise::sse {

using arith::as;

struct AesLanes : arith::BasicLanes<16> {
    static constexpr bool shuffles_bytes = true;

    LANEWISE_INLINE static __m128i raw(Vec v) { return as<__m128i>(v); }

    LANEWISE_INLINE static Vec multiply(Vec a, Vec b) { return as<Vec>(_mm_mul_epu32(raw(a), raw(b))); }

#ifdef __AES__
    LANEWISE_INLINE static Vec round(Vec x, Vec key) { return as<Vec>(_mm_aesenc_si128(raw(x), raw(key))); }
    LANEWISE_INLINE static Vec last_round(Vec x, Vec key) {
        return as<Vec>(_mm_aesenclast_si128(raw(x), raw(key)));
    }

    template <int Words>
    LANEWISE_INLINE static Vec clmul(Vec a, Vec b) {
        return as<Vec>(_mm_clmulepi64_si128(raw(a), raw(b), Words));
    }
#endif

    LANEWISE_INLINE static Vec pin(Vec x) {
        asm("" : "+x"(x));
        return x;
    }

    LANEWISE_INLINE static Vec load_part(const uint8_t* from, size_t size) {
        return load_at_most<Vec>(from, size);
    }
    LANEWISE_INLINE static void store_part(uint8_t* to, size_t size, Vec x) {
        __builtin_memcpy(to, &x, size);
    }
};

}  // namespace lanewise::sse
