// Bitsliced products of binary polynomials: vector i holds the coefficient of z^i of L::bits polynomials.
#pragma once

#include "arith/lanes.hpp"

namespace lanewise::arith {

/// Gives each coefficient k < 2N - 1 of a * b, plus start(k), to finish(k, sum). One sum is live at a time.
template <class L, size_t N, class Vec, class Start, class Finish>
LANEWISE_INLINE void schoolbook(const Vec* a, const Vec* b, Start start, Finish finish) {
    unrolled<2 * N - 1>([&]<size_t K>() LANEWISE_INLINE_LAMBDA {
        constexpr size_t first = K < N ? 0 : K - N + 1;
        constexpr size_t last = K - first;
        if constexpr (2 * N + 2 > L::registers) {
            // Read b afresh for each coefficient. Copies kept in registers would only be spilled.
            asm volatile("" : "+r"(b));
        }
        Vec sum = start(K) ^ (a[first] & b[K - first]);
        LANEWISE_UNROLL
        for (size_t i = first + 1; i <= last; ++i) {
            sum = L::xor_and(sum, a[i], b[K - i]);
        }
        finish(K, sum);
    });
}

/// Sets the 2N - 1 coefficients of `wide` to a * b, or adds that to them. They overlap neither factor.
template <class L, size_t N, bool Accumulate, class Vec>
LANEWISE_INLINE void multiply_planes(Vec* __restrict wide, const Vec* a, const Vec* b) {
    const auto start = [&](size_t k) LANEWISE_INLINE_LAMBDA { return Accumulate ? wide[k] : Vec{}; };
    if constexpr (N % 2 != 0 || N <= 14) {
        schoolbook<L, N>(a, b, start, [&](size_t k, Vec sum) LANEWISE_INLINE_LAMBDA { wide[k] = sum; });
    } else {
        // Karatsuba. It saves a quarter of the gates, and the halves fit in registers.
        constexpr size_t h = N / 2;
        Vec low[N];
        Vec high[N];
        Vec middle[N];
        Vec sums[2][h];
        multiply_planes<L, h, false>(low, a, b);
        multiply_planes<L, h, false>(high, a + h, b + h);
        LANEWISE_UNROLL
        for (size_t i = 0; i < h; ++i) {
            sums[0][i] = a[i] ^ a[h + i];
            sums[1][i] = b[i] ^ b[h + i];
        }
        multiply_planes<L, h, false>(middle, sums[0], sums[1]);
        low[N - 1] = high[N - 1] = middle[N - 1] = Vec{};
        LANEWISE_UNROLL
        for (size_t i = 0; i < h; ++i) {
            const Vec shared = low[h + i] ^ high[i];
            wide[i] = start(i) ^ low[i];
            wide[h + i] = start(h + i) ^ shared ^ low[i] ^ middle[i];
            wide[N + i] = start(N + i) ^ shared ^ high[h + i] ^ middle[h + i];
            if (i + 1 < h) {
                wide[N + h + i] = start(N + h + i) ^ high[h + i];
            }
        }
    }
}

}  // namespace lanewise::arith
