// Instantiates Keccak for one lane type: on one state, and on one in each word of a vector.
#pragma once

#include "arith/keccak.hpp"
#include "arith/transpose.hpp"
#include "base/scratch.hpp"
#include "crypto/sha3/kernels.hpp"

namespace lanewise::sha3 {

/// Adds the block at blocks[i] + offset to state i, and permutes them all.
template <class L, class Lane, size_t Rate>
[[gnu::noinline]] void absorb_blocks(typename L::Vec* states, const uint8_t* const* blocks, size_t offset) {
    using Vec = typename L::Vec;
    Vec words[25] = {};
    // The last square overlaps the one before, so that nothing beyond a block is read.
    unrolled<ceil_div(Rate - 8, L::bytes)>([&]<size_t Part>() LANEWISE_INLINE_LAMBDA {
        constexpr size_t first = lesser(Part * L::words, Rate / 8 - 1 - L::words);
        unrolled<L::words>([&]<size_t I>() LANEWISE_INLINE_LAMBDA {
            words[first + I] = load<Vec>(blocks[I] + offset + 8 * first);
        });
        arith::transpose<L, 64, L::words>(words + first);
    });
    words[Rate / 8 - 1] = [&]<size_t... I>(std::index_sequence<I...>) LANEWISE_INLINE_LAMBDA {
        return Vec{load<uint64_t>(blocks[I] + offset + Rate - 8)...};
    }(std::make_index_sequence<L::words>());
    unrolled<25>([&]<size_t I>() LANEWISE_INLINE_LAMBDA { words[I] ^= states[I]; });
    arith::keccak_rounds<Lane>(words);
    unrolled<25>([&]<size_t I>() LANEWISE_INLINE_LAMBDA { states[I] = words[I]; });
}

template <class L, class Lane, size_t Rate, uint8_t Suffix>
void hash_many(Strided<uint8_t> digests, size_t digest_size, Strided<const uint8_t> messages, size_t size,
               size_t count) {
    typename L::Vec states[25];
    uint8_t tails[L::words][Rate];
    for (size_t first = 0; first < count; first += L::words) {
        const uint8_t* blocks[L::words];
        for (size_t i = 0; i < L::words; ++i) {
            blocks[i] = messages[lesser(first + i, count - 1)];
        }
        __builtin_memset(states, 0, sizeof states);
        __builtin_memset(tails, 0, sizeof tails);
        size_t offset = 0;
        for (; offset + Rate <= size; offset += Rate) {
            absorb_blocks<L, Lane, Rate>(states, blocks, offset);
        }
        for (size_t i = 0; i < L::words; ++i) {
            __builtin_memcpy(tails[i], blocks[i] + offset, size - offset);
            tails[i][size - offset] = Suffix;
            tails[i][Rate - 1] |= 0x80;
            blocks[i] = tails[i];
        }
        for (offset = 0; offset < digest_size; offset += Rate) {
            absorb_blocks<L, Lane, Rate>(states, blocks, 0);
            const size_t length = lesser(Rate, digest_size - offset);
            for (size_t i = 0; i < lesser(L::words, count - first); ++i) {
                for (size_t word = 0; 8 * word < length; ++word) {
                    store<uint64_t>(tails[i] + 8 * word, states[word][i]);
                }
                __builtin_memcpy(digests[first + i] + offset, tails[i], length);
            }
            // To squeeze on is to absorb zeros.
            __builtin_memset(tails, 0, sizeof tails);
        }
    }
    wipe_objects(states, tails);
}

template <class L, class Many = arith::PlainKeccakLane<L, typename L::Vec>>
consteval Kernels make_kernels(decltype(Kernels::permute) one, decltype(Kernels::permute_two) two) {
    return {L::backend,
            one,
            two,
            hash_many<L, Many, 136, 0x1f>,
            hash_many<L, Many, 136, 0x06>,
            hash_many<L, Many, 104, 0x06>};
}

}  // namespace lanewise::sha3
