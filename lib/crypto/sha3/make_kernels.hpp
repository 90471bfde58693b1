// Instantiates Keccak for one lane type: on one state, and on one in each word of a vector.
#pragma once

#include "arith/transpose.hpp"
#include "base/scratch.hpp"
#include "crypto/sha3/keccak.hpp"
#include "crypto/sha3/kernels.hpp"

namespace lanewise::sha3 {

inline constexpr size_t shake256_rate = 136;

/// Adds the block at blocks[i] + offset to state i, and permutes them all.
template <class L, class Lane>
[[gnu::noinline]] void absorb_blocks(typename L::Vec* states, const uint8_t* const* blocks, size_t offset) {
    using Vec = typename L::Vec;
    constexpr size_t last = shake256_rate / 8 - 1;
    Vec words[25];
    unrolled<last / L::words>([&]<size_t Part>() LANEWISE_INLINE_LAMBDA {
        Vec* const part = words + Part * L::words;
        unrolled<L::words>([&]<size_t I>() LANEWISE_INLINE_LAMBDA {
            part[I] = load<Vec>(blocks[I] + offset + Part * L::bytes);
        });
        arith::transpose<L, 64, L::words>(part);
    });
    words[last] = [&]<size_t... I>(std::index_sequence<I...>) LANEWISE_INLINE_LAMBDA {
        return Vec{load<uint64_t>(blocks[I] + offset + 8 * last)...};
    }(std::make_index_sequence<L::words>());
    unrolled<25>([&]<size_t I>()
                     LANEWISE_INLINE_LAMBDA { words[I] = I <= last ? words[I] ^ states[I] : states[I]; });
    keccak_rounds<Lane>(words);
    unrolled<25>([&]<size_t I>() LANEWISE_INLINE_LAMBDA { states[I] = words[I]; });
}

template <class L, class Lane>
void shake256_many(uint8_t* digests, Strided<const uint8_t> messages, size_t size, size_t count) {
    typename L::Vec states[25];
    uint8_t tails[L::words][shake256_rate] = {};
    for (size_t first = 0; first < count; first += L::words) {
        const uint8_t* blocks[L::words];
        for (size_t i = 0; i < L::words; ++i) {
            blocks[i] = messages[lesser(first + i, count - 1)];
        }
        __builtin_memset(states, 0, sizeof states);
        size_t offset = 0;
        for (; offset + shake256_rate <= size; offset += shake256_rate) {
            absorb_blocks<L, Lane>(states, blocks, offset);
        }
        for (size_t i = 0; i < L::words; ++i) {
            __builtin_memcpy(tails[i], blocks[i] + offset, size - offset);
            tails[i][size - offset] = 0x1f;
            tails[i][shake256_rate - 1] |= 0x80;
            blocks[i] = tails[i];
        }
        absorb_blocks<L, Lane>(states, blocks, 0);
        for (size_t i = 0; i < lesser(L::words, count - first); ++i) {
            for (size_t word = 0; word < 4; ++word) {
                store<uint64_t>(digests + 32 * (first + i) + 8 * word, states[word][i]);
            }
        }
    }
    wipe_objects(states, tails);
}

template <class L, class One = PlainKeccakLane<L>, class Many = PlainKeccakLane<L, typename L::Vec>>
consteval Kernels make_kernels() {
    return {L::backend, keccak_permute<One>, shake256_many<L, Many>};
}

}  // namespace lanewise::sha3
