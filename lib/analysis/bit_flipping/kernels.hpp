// The counting pass of a simulated bit-flipping decoder, as each back end exports it. It handles no secrets,
// so counters are bytes, and a rotation is a read at an offset.
#pragma once

#include "arith/lanes.hpp"

namespace lanewise::bit_flipping {

/// A pass reads up to this many bytes beyond the second copy of the syndrome.
inline constexpr size_t slack = 512;

struct Kernels {
    Backend backend;

    /// Lists the j < n for which the sum of syndrome[j + p] over the d < 256 indices p is at least the
    /// threshold, and returns their number. The syndrome has a byte for each bit, and is there twice.
    size_t (*find_flips)(uint32_t* flips, size_t n, const uint8_t* syndrome, const uint32_t* indices,
                         size_t d, uint8_t threshold);

    static const Kernels portable;
    static const Kernels avx2;
    static const Kernels avx512;
    static const Kernels neon;
};

template <class L>
size_t find_flips(uint32_t* flips, size_t n, const uint8_t* syndrome, const uint32_t* indices, size_t d,
                  uint8_t threshold) {
    using U8 = typename L::U8;
    constexpr size_t tile = 4;
    size_t count = 0;
    for (size_t first = 0; first < n; first += tile * L::bytes) {
        U8 sums[tile] = {};
        for (size_t k = 0; k < d; ++k) {
            const uint8_t* const from = syndrome + first + indices[k];
            unrolled<tile>([&]<size_t I>()
                               LANEWISE_INLINE_LAMBDA { sums[I] += load<U8>(from + I * L::bytes); });
        }
        typename L::U64 marks[tile];
        unrolled<tile>([&]<size_t I>() LANEWISE_INLINE_LAMBDA {
            marks[I] = arith::as<typename L::U64>(sums[I] >= threshold);
        });
        for (size_t word = 0; word < tile * L::words; ++word) {
            for (uint64_t left = marks[word / L::words][word % L::words] & arith::byte_ones; left != 0;
                 left &= left - 1) {
                if (const size_t j = first + 8 * word + trailing_zeros(left) / 8; j < n) {
                    flips[count++] = static_cast<uint32_t>(j);
                }
            }
        }
    }
    return count;
}

}  // namespace lanewise::bit_flipping
