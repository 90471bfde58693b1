// GHASH without its reflected bits, as in appendix A of RFC 8452.
//
// A block whose bytes are reversed is a polynomial in the usual order of bits. GHASH's product is then
// a b / x^128 modulo x^128 + x^127 + x^126 + x^121 + 1, if the key is first multiplied by x.
#pragma once

#include "base/bits.hpp"
#include "base/ct.hpp"

namespace lanewise::aes {

/// Engines keep so many powers of the key, the highest first, and reduce once for so many blocks.
inline constexpr size_t group_blocks = 32;

struct Polynomial {
    /// The modulus's terms between x^64 and x^128.
    static constexpr uint64_t modulus = 0xc200000000000000;

    uint64_t low;
    uint64_t high;

    LANEWISE_INLINE static Polynomial from_block(const uint8_t* block) {
        return {__builtin_bswap64(load<uint64_t>(block + 8)), __builtin_bswap64(load<uint64_t>(block))};
    }

    LANEWISE_INLINE void to_block(uint8_t* block) const {
        store(block, __builtin_bswap64(high));
        store(block + 8, __builtin_bswap64(low));
    }

    [[nodiscard]] LANEWISE_INLINE Polynomial times_x() const {
        const uint64_t overflow = ct::bit_mask(high >> 63);
        return {low << 1 ^ (overflow & 1), (high << 1 | low >> 63) ^ (overflow & modulus)};
    }

    /// A product of four words, over x^128. Each step cancels the lowest word with a multiple of the modulus.
    LANEWISE_INLINE static Polynomial reduce(uint64_t* w) {
        for (size_t i = 0; i < 2; ++i) {
            w[i + 1] ^= w[i] << 63 ^ w[i] << 62 ^ w[i] << 57;
            w[i + 2] ^= w[i] ^ w[i] >> 1 ^ w[i] >> 2 ^ w[i] >> 7;
        }
        return {w[2], w[3]};
    }
};

}  // namespace lanewise::aes
