// Kernels on secret lists of indices. See Kernels for the contracts.
#pragma once

#include "arith/sorting_network.hpp"
#include "base/scratch.hpp"
#include "crypto/qcbits/kernels.hpp"

namespace lanewise::qcbits {

/// An index is evicted if a later one was drawn with its value, whatever became of that one, or if its value
/// is the place of a later one that was evicted. Only the second case must wait, and only within a vector.
template <class L>
void make_distinct(uint32_t* indices, size_t count) {
    using U32 = typename L::U32;
    constexpr uint32_t lanes = 2 * L::words;
    for (auto first = static_cast<uint32_t>(round_up(count, lanes)); first > 0;) {
        first -= lanes;
        const U32 places = L::template iota<U32>() + first;
        const U32 drawn = load<U32>(indices + first);
        U32 evicted{};  // The top bits count.
        for (size_t i = first + lanes; i < count; ++i) {
            evicted |= (drawn ^ indices[i]) - 1;
        }
        unrolled<lanes - 1>([&]<uint32_t Back>() LANEWISE_INLINE_LAMBDA {
            constexpr uint32_t lane = lanes - 1 - Back;
            if (const uint32_t i = first + lane; i < count) {
                const U32 before = places - i;
                evicted |= ((drawn ^ indices[i]) - 1) & before;
                evicted |= ((drawn ^ i) - 1) & before & evicted[lane];
            }
        });
        store(indices + first, L::select(0 - (evicted >> 31), places, drawn));
    }
}

/// Bit J in each byte where `bytes` has the value, and no other bit.
template <class L, size_t J>
LANEWISE_INLINE typename L::Vec mark_bytes(typename L::Vec bytes, uint64_t value) {
    return L::equal_bytes(bytes, static_cast<uint8_t>(value)) & arith::byte_ones << J;
}

/// A position is a vector, a byte in it, and a bit in that. Eight indices share each step: bit j of a byte
/// says whether index j has that vector and that byte, and a byte map moves it to its bit.
template <class L>
void scatter(const Shape& shape, uint64_t* out, const uint32_t* indices, size_t count, size_t first) {
    using Vec = typename L::Vec;
    using U8 = typename L::U8;
    const Vec places = arith::as<Vec>(L::template iota<U8>());
    const size_t r = shape.r;
    const size_t vectors = ceil_div(r, L::bits);
    alignas(64) uint8_t in_vector[round_up(ceil_div(most_r, L::bits), L::bytes)];
    __builtin_memset(out, 0, vectors * L::bytes);
    for (size_t k = 0; k < count; k += 8) {
        uint64_t positions[8];
        uint64_t bits = 0;
        Vec in_byte{};
        unrolled<8>([&]<size_t J>() LANEWISE_INLINE_LAMBDA {
            positions[J] = ct::barrier(k + J < count ? static_cast<uint32_t>(indices[k + J] - first) : r);
            bits |= (ct::less_mask(positions[J], r) & 1) << (8 * J + positions[J] % 8);
            in_byte |= mark_bytes<L, J>(places, positions[J] / 8 % L::bytes);
        });
        for (size_t i = 0; i < vectors; i += L::bytes) {
            Vec marks{};
            unrolled<8>([&]<size_t J>() LANEWISE_INLINE_LAMBDA {
                marks |= mark_bytes<L, J>(places + i * arith::byte_ones, positions[J] / L::bits % 256);
            });
            store(in_vector + i, marks);
        }
        const typename L::ByteMap to_bit = L::byte_map(bits);
        for (size_t i = 0; i < vectors; ++i) {
            const Vec here = arith::as<Vec>(arith::as<U8>(in_byte) & in_vector[i]);
            store(out + i * L::words, load<Vec>(out + i * L::words) ^ L::apply(to_bit, L::operand(here)));
        }
    }
    wipe_objects(in_vector);
}

template <class L>
void plan_walk(size_t r, Step* steps, const uint32_t* indices, size_t count) {
    using U32 = typename L::U32;
    using Network = arith::SortingNetwork<L, U32>;
    constexpr size_t log_size = ceil_log2(longest_walk);
    const size_t length = walk_length(r, count);
    const size_t log_rows =
        (length > pow2(log_size - 1) ? log_size : log_size - 1) - ceil_log2(Network::lanes);

    // A stop is twice its position, and one more if it is counted. Those that fill up the walk repeat a
    // start.
    U32 stops[pow2(log_size) / Network::lanes];
    for (size_t i = 0; i < Network::lanes << log_rows; ++i) {
        const size_t multiple = (i - count + 1) * longest_step;
        const size_t bridge = i >= length ? 2 * r + 2 : multiple <= r ? 2 * multiple : 0;
        store(reinterpret_cast<uint32_t*>(stops) + i,
              i < count ? 2 * indices[i] + 1 : static_cast<uint32_t>(bridge));
    }
    Network::sort(stops, log_rows, 0);
    for (uint32_t i = 0, before = 0; i < length; ++i) {
        const uint32_t stop = stops[i & (pow2(log_rows) - 1)][i >> log_rows];
        steps[i] = {static_cast<uint16_t>(stop / 2 - before), static_cast<uint16_t>(stop % 2)};
        before = stop / 2;
    }
    wipe_objects(stops);
}

}  // namespace lanewise::qcbits
