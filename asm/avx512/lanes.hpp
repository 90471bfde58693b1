// The lane type for AVX-512 with GFNI. arith/lanes.hpp has the contracts.
#pragma once

// The intrinsics of gcc 12 warn about their own deliberately undefined operands.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wuninitialized"
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif
#include <immintrin.h>
#pragma GCC diagnostic pop

#include "arith/transpose.hpp"

namespace lanewise::avx512 {

using arith::as;

/// The truth tables of the three inputs of a ternary-logic instruction. An expression in them is its code.
inline constexpr int in_a = 0xf0;
inline constexpr int in_b = 0xcc;
inline constexpr int in_c = 0xaa;

struct Lanes : arith::BasicLanes<64> {
    static constexpr Backend backend = Backend::avx512;

    template <class V>
    LANEWISE_INLINE static __m512i raw(V v) {
        return as<__m512i>(v);
    }

    LANEWISE_INLINE static Vec xor_and(Vec sum, Vec a, Vec b) {
        return as<Vec>(_mm512_ternarylogic_epi64(raw(sum), raw(a), raw(b), in_a ^ (in_b & in_c)));
    }

    template <class V>
    LANEWISE_INLINE static V select(V mask, V if_set, V if_clear) {
        constexpr int code = (in_c & in_a) | (~in_c & in_b);
        return as<V>(_mm512_ternarylogic_epi64(raw(if_set), raw(if_clear), raw(mask), code));
    }

    LANEWISE_INLINE static uint32_t which_at_most(U32 v, uint32_t limit) {
        return _mm512_cmple_epu32_mask(raw(v), raw(U32{} + limit));
    }

    /// The carry comes from the new sum, so that no input needs a copy.
    LANEWISE_INLINE static Vec full_add(Vec& sum, Vec a, Vec b) {
        sum = as<Vec>(_mm512_ternarylogic_epi64(raw(sum), raw(a), raw(b), in_a ^ in_b ^ in_c));
        constexpr int carry = (in_a & in_b) | ((in_a ^ in_b) & ~in_c);
        return as<Vec>(_mm512_ternarylogic_epi64(raw(a), raw(b), raw(sum), carry));
    }

    /// The instruction reads the rows of its matrix from the last byte to the first.
    LANEWISE_INLINE static Vec transpose_words(Vec v) {
        const __m512i reversed = _mm512_shuffle_epi8(raw(v), raw((iota<U8>() ^ 7) & 15));
        return as<Vec>(_mm512_gf2p8affine_epi64_epi8(raw(splat(0x8040201008040201)), reversed, 0));
    }

    LANEWISE_INLINE static U64 bit_mask(U64 v, size_t index) {
        return as<U64>(_mm512_srai_epi64(raw(v << (63 - index)), 63));
    }

    LANEWISE_INLINE static Vec equal_bytes(Vec v, uint8_t value) { return as<Vec>(as<U8>(v) == value); }

    LANEWISE_INLINE static void order(U32& a, U32& b) {
        const __m512i least = _mm512_min_epu32(raw(a), raw(b));
        b = as<U32>(_mm512_max_epu32(raw(a), raw(b)));
        a = as<U32>(least);
    }

    LANEWISE_INLINE static void order(U64& a, U64& b) {
        const __m512i least = _mm512_min_epu64(raw(a), raw(b));
        b = as<U64>(_mm512_max_epu64(raw(a), raw(b)));
        a = as<U64>(least);
    }

    template <class V>
    LANEWISE_INLINE static V swap_lanes(V v, size_t distance) {
        const U32 from = iota<U32>() ^ static_cast<uint32_t>(distance * (sizeof(v[0]) / 4));
        return as<V>(_mm512_permutexvar_epi32(raw(from), raw(v)));
    }

    LANEWISE_INLINE static Vec shift_in_byte(Vec before, Vec v) {
        return as<Vec>(_mm512_alignr_epi8(raw(v), _mm512_alignr_epi64(raw(v), raw(before), 6), 15));
    }

    template <size_t Stride>
    LANEWISE_INLINE static void exchange(Vec& a, Vec& b) {
        if constexpr (Stride < 64) {
            const Vec high = stride_bits<Stride>();
            const Vec low = select(high, b << Stride, a);
            b = select(high, b, a >> Stride);
            a = low;
        } else {
            BasicLanes::exchange<Stride>(a, b);
        }
    }

    /// The matrix as the affine instruction takes it: byte 7 - i is row i.
    struct ByteMap {
        uint64_t rows;
    };

    using Operand = Vec;

    LANEWISE_INLINE static Operand operand(Vec v) { return v; }

    /// With the columns in the place of its matrix, the instruction itself transposes them.
    LANEWISE_INLINE static ByteMap byte_map(uint64_t columns) {
        const __m128i units = _mm_set1_epi64x(0x0102040810204080);
        const __m128i matrix = _mm_cvtsi64_si128(as<long long>(__builtin_bswap64(columns)));
        return {as<uint64_t>(_mm_cvtsi128_si64(_mm_gf2p8affine_epi64_epi8(units, matrix, 0)))};
    }

    /// The 64 maps of eight rows of a matrix. No bits need to move within a byte.
    LANEWISE_INLINE static void byte_maps(ByteMap* maps, const Vec* rows) {
        Vec blocks[8];
        unrolled<8>([&]<size_t I>() LANEWISE_INLINE_LAMBDA { blocks[I] = rows[7 - I]; });
        arith::transpose<Lanes, 8>(blocks);
        arith::transpose<Lanes, 64>(blocks);
        unrolled<8>([&]<size_t I>() LANEWISE_INLINE_LAMBDA { store(maps + 8 * I, blocks[I]); });
    }

    LANEWISE_INLINE static Vec apply(const ByteMap& map, const Operand& v) {
        // Keep the matrix in a register, where several operands can share one broadcast.
        Vec matrix = splat(map.rows);
        asm("" : "+v"(matrix));
        return as<Vec>(_mm512_gf2p8affine_epi64_epi8(raw(v), raw(matrix), 0));
    }
};

}  // namespace lanewise::avx512
