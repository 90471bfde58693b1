// A sum of columns. All their places are found first, so that the loads need not wait for each other.
#pragma once

#include "analysis/fsb/kernels.hpp"
#include "arith/lanes.hpp"

namespace lanewise::fsb {

template <class L, size_t Index>
class Compression {
public:
    static void run(uint8_t* state, const uint8_t* squares, const uint8_t* input, size_t count) {
        Compression c;
        __builtin_memcpy(c.state_, state, blocks);
        for (size_t i = 0; i < count; ++i, input += variant.input_bytes()) {
            c.find_places(input);
            c.add_columns(squares);
        }
        __builtin_memcpy(state, c.state_, blocks);
    }

private:
    static constexpr Variant variant = variants[Index];
    static constexpr size_t blocks = variant.blocks;

    // A column is some whole vectors, and one that is just large enough for the rest.
    static constexpr size_t wholes = (blocks - 1) / L::bytes;
    static constexpr size_t rest = blocks - wholes * L::bytes;
    static constexpr size_t tail_bytes = rest <= 16 ? 16 : pow2(ceil_log2(rest));
    static constexpr size_t tail_at = wholes == 0 ? 0 : blocks - tail_bytes;
    using Vec = typename L::U64;
    using Tail = typename arith::Vectors<tail_bytes>::U64;

    /// Of eight columns at a time. Byte j of the state belongs to the block that is j from the last.
    LANEWISE_INLINE void find_places(const uint8_t* input) {
        using U32 = typename arith::Vectors<32>::U32;
        using U8 [[gnu::vector_size(8)]] = uint8_t;
        constexpr uint32_t u = variant.field_bits;
        constexpr U32 lane = {0, 1, 2, 3, 4, 5, 6, 7};
        for (size_t j = 0; j < blocks; j += 8) {
            // Each half has four fields.
            const uint8_t* const fields = input + (blocks - 8 - j) / 8 * u;
            const uint32_t low = __builtin_bswap32(load<uint32_t>(fields + u - 4));
            const uint32_t high = __builtin_bswap32(load<uint32_t>(fields)) >> (32 - 4 * u);
            const U32 field =
                U32{low, low, low, low, high, high, high, high} >> (lane % 4 * u) & ((1U << u) - 1);
            const U32 byte = __builtin_convertvector(load<U8>(state_ + j), U32);
            const U32 block = static_cast<uint32_t>(blocks - 1 - j) - lane;
            const U32 eighth = (block << u | field) << 5 | byte >> 3;
            constexpr uint32_t half = blocks;
            store(offsets_ + j, eighth + eighth / half * half);
        }
    }

    /// The bits from `shift` on, which is below 8. Both loads have most of them.
    template <class V>
    LANEWISE_INLINE static V window(const uint8_t* bytes, uint64_t shift) {
        return load<V>(bytes) >> shift | load<V>(bytes + 1) << (8 - shift);
    }

    /// To the L1 cache, where a load that spans two lines is cheap. Short columns gain nothing by it.
    LANEWISE_INLINE static void fetch(const uint8_t* column) {
        for (size_t offset = 0; offset < blocks; offset += 64) {
            __builtin_prefetch(column + offset);
        }
        __builtin_prefetch(column + blocks);
    }

    LANEWISE_INLINE void add_columns(const uint8_t* squares) {
        constexpr size_t ahead = 12;
        Vec sums[wholes + 1] = {};
        Tail tail = {};
        for (size_t j = 0; j < blocks; ++j) {
            if (blocks > 80 && j + ahead < blocks) {
                fetch(squares + offsets_[j + ahead]);
            }
            const uint8_t* const column = squares + offsets_[j];
            const uint64_t shift = state_[j] % 8;
            unrolled<wholes>([&]<size_t I>() LANEWISE_INLINE_LAMBDA {
                sums[I] ^= window<Vec>(column + I * L::bytes, shift);
            });
            tail ^= window<Tail>(column + tail_at, shift);
        }
        store(state_ + tail_at, tail);
        unrolled<wholes>([&]<size_t I>() LANEWISE_INLINE_LAMBDA { store(state_ + I * L::bytes, sums[I]); });
    }

    alignas(64) uint8_t state_[round_up(blocks, 64)];
    alignas(64) uint32_t offsets_[blocks];
};

template <class L>
consteval Kernels kernels_for() {
    return []<size_t... I>(std::index_sequence<I...>) {
        return Kernels{{Compression<L, I>::run...}};
    }(std::make_index_sequence<variant_count>());
}

}  // namespace lanewise::fsb
