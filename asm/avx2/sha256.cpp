// SHA-256 with the SHA extensions, which some CPUs with AVX2 have.
#include <immintrin.h>

#include "base/bits.hpp"
#include "crypto/sha2/kernels.hpp"

namespace lanewise::sha2 {

[[gnu::target("sha")]] void compress_avx2_sha(uint32_t* state, const uint8_t* blocks, size_t count) {
    using Words [[gnu::vector_size(16)]] = uint32_t;
    const __m128i big_endian = _mm_set_epi64x(0x0c0d0e0f08090a0b, 0x0405060700010203);

    // The round instruction takes the state as (A, B, E, F) and (C, D, G, H), from the top lane down.
    auto abef = __builtin_bit_cast(__m128i, (Words{state[5], state[4], state[1], state[0]}));
    auto cdgh = __builtin_bit_cast(__m128i, (Words{state[7], state[6], state[3], state[2]}));
    for (; count != 0; --count, blocks += 64) {
        const __m128i abef_before = abef;
        const __m128i cdgh_before = cdgh;
        __m128i w[16];
        LANEWISE_UNROLL
        for (size_t i = 0; i < 16; ++i) {
            if (i < 4) {
                w[i] = _mm_shuffle_epi8(load<__m128i>(blocks + 16 * i), big_endian);
            } else {
                const __m128i seven_back = _mm_alignr_epi8(w[i - 1], w[i - 2], 4);
                w[i] = _mm_sha256msg2_epu32(
                    _mm_add_epi32(_mm_sha256msg1_epu32(w[i - 4], w[i - 3]), seven_back), w[i - 1]);
            }
            const __m128i input = _mm_add_epi32(w[i], load<__m128i>(round_constants<uint32_t>.word + 4 * i));
            cdgh = _mm_sha256rnds2_epu32(cdgh, abef, input);
            abef = _mm_sha256rnds2_epu32(abef, cdgh, _mm_unpackhi_epi64(input, input));
        }
        abef = _mm_add_epi32(abef, abef_before);
        cdgh = _mm_add_epi32(cdgh, cdgh_before);
    }
    const auto first = __builtin_bit_cast(Words, abef);
    const auto second = __builtin_bit_cast(Words, cdgh);
    store(state, Words{first[3], first[2], second[3], second[2]});
    store(state + 4, Words{first[1], first[0], second[1], second[0]});
}

}  // namespace lanewise::sha2
