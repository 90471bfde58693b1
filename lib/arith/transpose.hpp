// Transpositions of square matrices of bits, bytes and words.
#pragma once

#include "arith/lanes.hpp"

namespace lanewise::arith {

/// Cuts Count words or vectors into groups of Count units of Unit bits. In every group, unit j of rows[i]
/// becomes unit i of rows[j].
template <class L, size_t Unit, size_t Count = 8, class Word>
LANEWISE_INLINE void transpose(Word* rows) {
    unrolled<ceil_log2(Count)>([&]<size_t Step>() LANEWISE_INLINE_LAMBDA {
        constexpr size_t stride = pow2(Step);
        LANEWISE_UNROLL
        for (size_t i = 0; i < Count; ++i) {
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

/// Transposes the L::bytes vectors row(0), row(1), ... as a matrix of bytes, and calls put(j, column j) for
/// each j. All rows are read first.
template <class L, class Row, class Put>
LANEWISE_INLINE void transpose_bytes(Row row, Put put) {
    typename L::Vec middle[8][L::words];
    for (size_t word = 0; word < L::words; ++word) {
        typename L::Vec rows[8];
        unrolled<8>([&]<size_t I>() LANEWISE_INLINE_LAMBDA { rows[I] = row(8 * word + I); });
        transpose<L, 8>(rows);
        unrolled<8>([&]<size_t I>() LANEWISE_INLINE_LAMBDA { middle[I][word] = rows[I]; });
    }
    for (size_t i = 0; i < 8; ++i) {
        typename L::Vec rows[L::words];
        unrolled<L::words>([&]<size_t W>() LANEWISE_INLINE_LAMBDA { rows[W] = middle[i][W]; });
        transpose<L, 64, L::words>(rows);
        unrolled<L::words>([&]<size_t W>() LANEWISE_INLINE_LAMBDA { put(8 * W + i, rows[W]); });
    }
}

}  // namespace lanewise::arith
