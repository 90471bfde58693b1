// SHA-512's compression function (FIPS 180-4, section 6.4.2). The rounds run in general registers, while
// vectors prepare the schedule sixteen rounds ahead.
#pragma once

#include "arith/lanes.hpp"
#include "crypto/sha2/kernels.hpp"

namespace lanewise::sha2 {

template <size_t Count, class Word>
LANEWISE_INLINE Word rotate_right(Word x) {
    return x >> Count | x << (64 - Count);
}

/// The names of the eight variables move on with each round, and their values stay.
LANEWISE_INLINE void round512(uint64_t (&v)[8], size_t round, uint64_t input) {
    const auto at = [&](size_t i) LANEWISE_INLINE_LAMBDA -> uint64_t& { return v[(i - round) % 8]; };
    const uint64_t a = at(0);
    const uint64_t e = at(4);
    const uint64_t early = ct::barrier(ct::barrier(at(7) + input) + (((at(5) ^ at(6)) & e) ^ at(6)));
    const uint64_t sum = early + (rotate_right<14>(e) ^ rotate_right<18>(e) ^ rotate_right<41>(e));
    at(3) += sum;
    at(7) = ct::barrier(sum + (((a ^ at(1)) & (at(1) ^ at(2))) ^ at(1))) +
            (rotate_right<28>(a) ^ rotate_right<34>(a) ^ rotate_right<39>(a));
}

/// The lane type only tells the compiled copies apart.
template <class Lanes>
void compress512(uint64_t* state, const uint8_t* blocks, size_t count) {
    using Pair = arith::Vectors<16>::U64;
    for (; count != 0; --count, blocks += 128) {
        uint64_t v[8];
        __builtin_memcpy(v, state, sizeof v);
        Pair w[8];
        LANEWISE_UNROLL
        for (size_t i = 0; i < 8; ++i) {
            const auto bytes = load<arith::Vectors<16>::U8>(blocks + 16 * i);
            w[i] = arith::as<Pair>(
                __builtin_shufflevector(bytes, bytes, 7, 6, 5, 4, 3, 2, 1, 0, 15, 14, 13, 12, 11, 10, 9, 8));
        }
        const auto sixteen_rounds = [&](const uint64_t* constants, bool schedule) LANEWISE_INLINE_LAMBDA {
            uint64_t inputs[16];
            LANEWISE_UNROLL
            for (size_t i = 0; i < 8; ++i) {
                store(inputs + 2 * i, w[i] + load<Pair>(constants + 2 * i));
            }
            // A load is cheaper than a move out of a vector.
            asm("" : "+m"(inputs));
            LANEWISE_UNROLL
            for (size_t i = 0; i < 8; ++i) {
                if (schedule) {
                    const Pair x = __builtin_shufflevector(w[i], w[(i + 1) % 8], 1, 2);
                    const Pair y = w[(i + 7) % 8];
                    w[i] += (rotate_right<1>(x) ^ rotate_right<8>(x) ^ x >> 7) +
                            __builtin_shufflevector(w[(i + 4) % 8], w[(i + 5) % 8], 1, 2) +
                            (rotate_right<19>(y) ^ rotate_right<61>(y) ^ y >> 6);
                }
                round512(v, 2 * i, inputs[2 * i]);
                round512(v, 2 * i + 1, inputs[2 * i + 1]);
            }
        };
        _Pragma("GCC unroll 1") for (size_t round = 0; round < 64; round += 16) {
            sixteen_rounds(round_constants<uint64_t>.word + round, true);
        }
        sixteen_rounds(round_constants<uint64_t>.word + 64, false);
        for (size_t i = 0; i < 8; ++i) {
            state[i] += v[i];
        }
    }
}

}  // namespace lanewise::sha2
