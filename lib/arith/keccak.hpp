// The permutation Keccak-f[1600] (FIPS 202, section 3). Lane (x, y) of the state is word x + 5y.
#pragma once

#include "base/bits.hpp"

namespace lanewise::arith {

struct KeccakConstants {
    uint64_t round[24];
    int rotation[25];
};

inline constexpr KeccakConstants keccak_constants = [] {
    KeccakConstants result{};
    // Algorithm 5: an LFSR with the polynomial x^8 + x^6 + x^5 + x^4 + 1 gives the bits 2^j - 1.
    unsigned lfsr = 1;
    for (uint64_t& constant : result.round) {
        for (size_t j = 0; j < 7; ++j) {
            constant |= uint64_t{lfsr & 1} << (pow2(j) - 1);
            lfsr = (lfsr << 1) ^ ((lfsr >> 7) * 0x171);
        }
    }
    // Algorithm 2.
    for (int t = 0, x = 1, y = 0; t < 24; ++t) {
        result.rotation[x + 5 * y] = (t + 1) * (t + 2) / 2 % 64;
        x = std::exchange(y, (2 * x + 3 * y) % 5);
    }
    return result;
}();

/// Lanes in general registers, or those of several states in a vector. A back end may have its own type with
/// the same members.
template <class L, class W = uint64_t>
struct PlainKeccakLane {
    using Word = W;

    LANEWISE_INLINE static Word from(uint64_t x) { return Word{} + x; }
    LANEWISE_INLINE static uint64_t value(Word x) { return x; }
    LANEWISE_INLINE static Word xor3(Word a, Word b, Word c) { return a ^ b ^ c; }
    LANEWISE_INLINE static Word chi(Word a, Word b, Word c) { return a ^ (~b & c); }
    template <int N>
    LANEWISE_INLINE static Word rotate(Word x) {
        return x << N | x >> (-N & 63);
    }
};

/// A round after its parities. theta(lane, x) mixes them into a lane of column x.
template <class Lane, class Word, class Theta>
LANEWISE_INLINE void keccak_rows(Word* out, const Word* in, uint64_t constant, Theta theta) {
    unrolled<5>([&]<size_t Y>() LANEWISE_INLINE_LAMBDA {
        Word row[5];
        unrolled<5>([&]<size_t X>() LANEWISE_INLINE_LAMBDA {
            constexpr size_t column = (X + 3 * Y) % 5;
            constexpr size_t source = column + 5 * X;
            row[X] = Lane::template rotate<keccak_constants.rotation[source]>(theta(in[source], column));
        });
        LANEWISE_UNROLL
        for (size_t x = 0; x < 5; ++x) {
            const Word lane = Lane::chi(row[x], row[(x + 1) % 5], row[(x + 2) % 5]);
            out[x + 5 * Y] = x + Y == 0 ? lane ^ Lane::from(constant) : lane;
        }
    });
}

template <class Lane, class Word = typename Lane::Word>
LANEWISE_INLINE void keccak_round(Word* out, const Word* in, uint64_t constant) {
    Word parity[5];
    Word rotated[5];
    LANEWISE_UNROLL
    for (size_t x = 0; x < 5; ++x) {
        parity[x] = Lane::xor3(Lane::xor3(in[x], in[x + 5], in[x + 10]), in[x + 15], in[x + 20]);
        rotated[x] = Lane::template rotate<1>(parity[x]);
    }
    keccak_rows<Lane>(out, in, constant, [&](Word lane, size_t x) LANEWISE_INLINE_LAMBDA {
        if constexpr (requires { Lane::join(lane, lane); }) {
            return lane ^ Lane::join(parity[(x + 4) % 5], rotated[(x + 1) % 5]);
        } else {
            return Lane::xor3(lane, parity[(x + 4) % 5], rotated[(x + 1) % 5]);
        }
    });
}

template <class Lane, class Word = typename Lane::Word>
LANEWISE_INLINE void keccak_rounds(Word* even) {
    Word odd[25];
    for (size_t round = 0; round < 24; round += 2) {
        keccak_round<Lane>(odd, even, keccak_constants.round[round]);
        keccak_round<Lane>(even, odd, keccak_constants.round[round + 1]);
    }
}

template <class Lane>
void keccak_permute(uint64_t* state) {
    typename Lane::Word even[25];
    LANEWISE_UNROLL
    for (size_t i = 0; i < 25; ++i) {
        even[i] = Lane::from(state[i]);
    }
    keccak_rounds<Lane>(even);
    LANEWISE_UNROLL
    for (size_t i = 0; i < 25; ++i) {
        state[i] = Lane::value(even[i]);
    }
}

using WordPair [[gnu::vector_size(16)]] = uint64_t;

/// For a Lane whose Word is a WordPair.
template <class Lane>
void keccak_permute_two(uint64_t* first, uint64_t* second) {
    WordPair even[25];
    LANEWISE_UNROLL
    for (size_t i = 0; i < 25; ++i) {
        even[i] = WordPair{first[i], second[i]};
    }
    keccak_rounds<Lane>(even);
    LANEWISE_UNROLL
    for (size_t i = 0; i < 25; ++i) {
        first[i] = even[i][0];
        second[i] = even[i][1];
    }
}

}  // namespace lanewise::arith
