// A vector as a row of 16-byte blocks.
#pragma once

#include "arith/lanes.hpp"

namespace lanewise::aes {

using arith::as;

template <class L>
struct Blocks {
    using V = typename L::Vec;

    static constexpr size_t count = L::bytes / 16;

    /// Byte i of each block of the result is that which hex digit i of From names, from the right.
    template <uint64_t From>
    LANEWISE_INLINE static V shuffle(V v) {
        return []<size_t... I>(typename L::U8 x, std::index_sequence<I...>) LANEWISE_INLINE_LAMBDA {
            return as<V>(__builtin_shufflevector(x, x, (I / 16 * 16 + (From >> I % 16 * 4 & 15))...));
        }(as<typename L::U8>(v), std::make_index_sequence<L::bytes>());
    }

    LANEWISE_INLINE static V reverse(V v) { return shuffle<0x0123456789abcdef>(v); }

    /// Word Which of each block of a, and then that of b.
    template <size_t Which>
    LANEWISE_INLINE static V words(V a, V b) {
        return [&]<size_t... I>(std::index_sequence<I...>) LANEWISE_INLINE_LAMBDA {
            return __builtin_shufflevector(a, b, (I / 2 * 2 + Which + I % 2 * L::words)...);
        }(std::make_index_sequence<L::words>());
    }

    LANEWISE_INLINE static V swap_words(V v) { return shuffle<0x76543210fedcba98>(v); }

    LANEWISE_INLINE static V repeat(uint64_t low, uint64_t high) {
        return words<0>(L::splat(low), L::splat(high));
    }

    LANEWISE_INLINE static V repeat(const void* block) {
        return repeat(load<uint64_t>(block), load<uint64_t>(static_cast<const uint8_t*>(block) + 8));
    }

    /// The first block of v, and zeros.
    LANEWISE_INLINE static V first(V v) { return v & V{~uint64_t{0}, ~uint64_t{0}}; }

    /// The XOR of all blocks, in each.
    template <size_t Distance = L::words / 2>
    LANEWISE_INLINE static V fold(V v) {
        if constexpr (Distance < 2) {
            return v;
        } else {
            return fold<Distance / 2>([&]<size_t... I>(std::index_sequence<I...>) LANEWISE_INLINE_LAMBDA {
                return v ^ __builtin_shufflevector(v, v, (I ^ Distance)...);
            }(std::make_index_sequence<L::words>()));
        }
    }
};

}  // namespace lanewise::aes
