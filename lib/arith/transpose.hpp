// Transpositions of 8 x 8 matrices of bits and of bytes.
#pragma once

#include "arith/lanes.hpp"

namespace lanewise::arith {

/// Bit j of byte i becomes bit i of byte j.
LANEWISE_INLINE constexpr uint64_t transpose_bits(uint64_t x) {
    LANEWISE_UNROLL
    for (size_t stride = 1; stride < 8; stride *= 2) {
        const uint64_t difference =
            (x ^ (x >> (7 * stride))) & stride_mask(stride) & ~stride_mask(8 * stride);
        x ^= difference ^ (difference << (7 * stride));
    }
    return x;
}

/// Cuts eight words or vectors into groups of eight units of Unit bits. In every group, unit j of rows[i]
/// becomes unit i of rows[j].
template <class L, size_t Unit, class Word>
LANEWISE_INLINE void transpose(Word* rows) {
    unrolled<3>([&]<size_t Step>() LANEWISE_INLINE_LAMBDA {
        constexpr size_t stride = pow2(Step);
        LANEWISE_UNROLL
        for (size_t i = 0; i < 8; ++i) {
            if ((i & stride) != 0) {
                continue;
            }
            if constexpr (sizeof(Word) == L::bytes) {
                L::template exchange<Unit * stride>(rows[i], rows[i + stride]);
            } else {
                exchange_in_words<Unit * stride>(rows[i], rows[i + stride]);
            }
        }
    });
}

}  // namespace lanewise::arith
