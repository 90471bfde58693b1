// BLAKE2b (RFC 7693), with a message in each lane.
#pragma once

#include "analysis/equihash/kernels.hpp"
#include "arith/lanes.hpp"

namespace lanewise::equihash {

inline constexpr uint64_t blake2b_iv[8] = {0x6a09e667f3bcc908, 0xbb67ae8584caa73b, 0x3c6ef372fe94f82b,
                                           0xa54ff53a5f1d36f1, 0x510e527fade682d1, 0x9b05688c2b3e6c1f,
                                           0x1f83d9abfb41bd6b, 0x5be0cd19137e2179};

/// The order of the message's words in each round, as hex digits from the left.
inline constexpr uint64_t blake2b_orders[10] = {
    0x0123456789abcdef, 0xea489fd61c02b753, 0xb8c052fdae367194, 0x7931dcbe265a40f8, 0x905724afe1bc683d,
    0x2c6a0b834d75fe19, 0xc51fed4a0763928b, 0xdb7ec13950f4862a, 0x6fe9b308c2d714a5, 0xa2847615fb9e3cd0};

/// AVX2 has no rotation, but a shuffle does one by whole bytes.
template <size_t Bits, class Word>
LANEWISE_INLINE Word rotated(Word x) {
    if constexpr (sizeof(Word) == 32 && Bits % 8 == 0) {
        const auto bytes = arith::as<arith::Vectors<32>::U8>(x);
        return [&]<size_t... I>(std::index_sequence<I...>) LANEWISE_INLINE_LAMBDA {
            return arith::as<Word>(
                __builtin_shufflevector(bytes, bytes, (I / 8 * 8 + (I + Bits / 8) % 8)...));
        }(std::make_index_sequence<32>());
    } else {
        return x >> Bits | x << (64 - Bits);
    }
}

/// Word is a number or a vector of L.
template <class L, class Word>
void blake2b_compress(Word* state, const Word* block, uint64_t length, bool is_last) {
    Word v[16];
    for (size_t i = 0; i < 8; ++i) {
        v[i] = state[i];
        v[8 + i] = Word{} + blake2b_iv[i];
    }
    v[12] ^= length;
    v[14] ^= is_last ? ~uint64_t{0} : 0;
    LANEWISE_UNROLL
    for (size_t round = 0; round < 12; ++round) {
        // Four columns, and then four diagonals.
        unrolled<8>([&]<size_t G>() LANEWISE_INLINE_LAMBDA {
            Word& a = v[G % 4];
            Word& b = v[4 + (G + G / 4) % 4];
            Word& c = v[8 + (G + G / 4 * 2) % 4];
            Word& d = v[12 + (G + G / 4 * 3) % 4];
            const uint64_t order = blake2b_orders[round % 10] >> (56 - 8 * G);
            a += block[order >> 4 & 15] + b;
            d = rotated<32>(d ^ a);
            c += d;
            b = rotated<24>(b ^ c);
            a += block[order & 15] + b;
            d = rotated<16>(d ^ a);
            c += d;
            b = rotated<63>(b ^ c);
        });
    }
    for (size_t i = 0; i < 8; ++i) {
        state[i] ^= v[i] ^ v[8 + i];
    }
}

template <class L, class Word = typename L::U64>
void hash_counters(uint8_t* out, const Midstate& start, uint32_t first) {
    constexpr size_t lanes = sizeof(Word) / 8;
    const size_t at = start.tail_bytes / 8;
    const size_t shift = 8 * (start.tail_bytes % 8);
    const size_t size = start.tail_bytes + 4;
    Word blocks[32];
    for (size_t i = 0; i < 32; ++i) {
        blocks[i] = Word{} + start.tail[i];
    }
    for (size_t done = 0; done < hash_batch; done += lanes) {
        uint64_t words[8][lanes];
        for (size_t lane = 0; lane < lanes; ++lane) {
            words[0][lane] = first + done + lane;
        }
        const auto counters = load<Word>(words[0]);
        blocks[at] = start.tail[at] | counters << shift;
        blocks[at + 1] = counters >> 1 >> (63 - shift);

        Word state[8];
        for (size_t i = 0; i < 8; ++i) {
            state[i] = Word{} + start.state[i];
        }
        if (size > 128) {
            blake2b_compress<L>(state, blocks, start.absorbed + 128, false);
        }
        blake2b_compress<L>(state, blocks + (size > 128 ? 16 : 0), start.absorbed + size, true);
        __builtin_memcpy(words, state, sizeof state);
        for (size_t lane = 0; lane < lanes; ++lane) {
            for (size_t i = 0; i < 8; ++i) {
                store(out + 64 * (done + lane) + 8 * i, words[i][lane]);
            }
        }
    }
}

}  // namespace lanewise::equihash
