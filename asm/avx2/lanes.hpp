// The lane type for AVX2. arith/lanes.hpp has the contracts.
#pragma once

#include <immintrin.h>

#include "arith/transpose.hpp"

namespace lanewise::avx2 {

using arith::as;

struct Lanes : arith::BasicLanes<32> {
    static constexpr Backend backend = Backend::avx2;

    template <class V>
    LANEWISE_INLINE static __m256i raw(V v) {
        return as<__m256i>(v);
    }

    /// The empty statement keeps the compiler from regrouping a long sum, which would make it spill.
    LANEWISE_INLINE static Vec xor_and(Vec sum, Vec a, Vec b) {
        sum ^= a & b;
        asm("" : "+x"(sum));
        return sum;
    }

    LANEWISE_INLINE static U64 bit_mask(U64 v, size_t index) {
        return as<U64>(_mm256_cmpgt_epi64(_mm256_setzero_si256(), raw(v << (63 - index))));
    }

    LANEWISE_INLINE static uint32_t which_at_most(U32 v, uint32_t limit) {
        return static_cast<uint32_t>(_mm256_movemask_ps(as<__m256>(v <= limit)));
    }

    LANEWISE_INLINE static Vec equal_bytes(Vec v, uint8_t value) { return as<Vec>(as<U8>(v) == value); }

    LANEWISE_INLINE static void order(U32& a, U32& b) {
        const __m256i least = _mm256_min_epu32(raw(a), raw(b));
        b = as<U32>(_mm256_max_epu32(raw(a), raw(b)));
        a = as<U32>(least);
    }

    LANEWISE_INLINE static void order(U64& a, U64& b) {
        const U64 swap = (a ^ b) & as<U64>(_mm256_cmpgt_epi64(raw(a), raw(b)));
        a ^= swap;
        b ^= swap;
    }

    template <class V>
    LANEWISE_INLINE static V swap_lanes(V v, size_t distance) {
        const U32 from = iota<U32>() ^ static_cast<uint32_t>(distance * (sizeof(v[0]) / 4));
        return as<V>(_mm256_permutevar8x32_epi32(raw(v), raw(from)));
    }

    LANEWISE_INLINE static Vec shift_in_byte(Vec before, Vec v) {
        return as<Vec>(_mm256_alignr_epi8(raw(v), _mm256_permute2x128_si256(raw(before), raw(v), 0x21), 15));
    }

    template <size_t Stride>
    LANEWISE_INLINE static void exchange(Vec& a, Vec& b) {
        if constexpr (Stride == 16) {
            const __m256i low = _mm256_blend_epi16(raw(a), raw(b << 16), 0xaa);
            b = as<Vec>(_mm256_blend_epi16(raw(a >> 16), raw(b), 0xaa));
            a = as<Vec>(low);
        } else if constexpr (Stride == 32) {
            const __m256i low = _mm256_blend_epi32(raw(a), raw(b << 32), 0xaa);
            b = as<Vec>(_mm256_blend_epi32(raw(a >> 32), raw(b), 0xaa));
            a = as<Vec>(low);
        } else {
            BasicLanes::exchange<Stride>(a, b);
        }
    }

    /// The images of all 16 low nibbles and of all 16 high ones. A byte shuffle looks them up in a register,
    /// which is the method of the Four Russians without a secret address.
    struct ByteMap {
        __m128i low;
        __m128i high;
    };

    struct Operand {
        __m256i low;
        __m256i high;
    };

    LANEWISE_INLINE static ByteMap byte_map(uint64_t columns) {
        const Vec nibble = {0x0706050403020100, 0x0f0e0d0c0b0a0908, 0x0706050403020100, 0x0f0e0d0c0b0a0908};
        const Vec first_column = {0, 0, 0x0404040404040404, 0x0404040404040404};
        constexpr uint64_t ones = arith::byte_ones;
        Vec tables{};
        LANEWISE_UNROLL
        for (size_t j = 0; j < 4; ++j) {
            // The shuffle gives zero where the top bit of the index is set: for the nibbles that lack bit j.
            const Vec index = (first_column + j * ones) | ((~nibble >> j & ones) << 7);
            tables ^= as<Vec>(_mm256_shuffle_epi8(raw(splat(columns)), raw(index)));
        }
        return as<ByteMap>(tables);
    }

    /// The 32 maps of eight rows of a matrix, which are overwritten. With the sums of neighbouring columns at
    /// hand, a table is two shuffles: one for each half of the nibble.
    LANEWISE_INLINE static void byte_maps(ByteMap* maps, Vec* rows) {
        arith::transpose<Lanes, 1>(rows);
        arith::transpose<Lanes, 8>(rows);
        const Vec first_pair = splat(0x0801008008010080);
        const Vec second_pair = {0x0202020280808080, 0x0a0a0a0a03030303, 0x0202020280808080,
                                 0x0a0a0a0a03030303};
        const auto tables = [&](__m256i source, uint64_t first_column) LANEWISE_INLINE_LAMBDA {
            const uint64_t offset = first_column * arith::byte_ones;
            return _mm256_shuffle_epi8(source, raw(first_pair + offset)) ^
                   _mm256_shuffle_epi8(source, raw(second_pair + offset));
        };
        unrolled<16>([&]<size_t I>() LANEWISE_INLINE_LAMBDA {
            // Word w of rows[i] has the columns of map 8w + i.
            const __m256i columns = raw(rows[I % 8]);
            const __m256i sums = raw(rows[I % 8] ^ rows[I % 8] >> 8);
            const __m256i source =
                I < 8 ? _mm256_unpacklo_epi64(columns, sums) : _mm256_unpackhi_epi64(columns, sums);
            _mm256_storeu2_m128i(&maps[I + 16].low, &maps[I].low, tables(source, 0));
            _mm256_storeu2_m128i(&maps[I + 16].high, &maps[I].high, tables(source, 4));
        });
    }

    LANEWISE_INLINE static Operand operand(Vec v) {
        constexpr uint64_t nibbles = 0x0f0f0f0f0f0f0f0f;
        return {raw(v & nibbles), raw((v >> 4) & nibbles)};
    }

    LANEWISE_INLINE static Vec apply(const ByteMap& map, const Operand& v) {
        return as<Vec>(_mm256_shuffle_epi8(_mm256_broadcastsi128_si256(map.low), v.low) ^
                       _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(map.high), v.high));
    }
};

}  // namespace lanewise::avx2
