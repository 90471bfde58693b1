// Poly1305 on whole blocks, in radix 2^64.
#pragma once

#include "base/bits.hpp"
#include "base/ct.hpp"

namespace lanewise::aead {

/// The accumulator is h[0] + 2^64 h[1] + 2^128 h[2] modulo p = 2^130 - 5, with h[2] <= 4 between blocks.
/// The words of r are clamped: below 2^60, and r[1] is a multiple of 4.
struct Poly1305 {
    uint64_t h[3] = {};
    uint64_t r[2];

    /// Takes the first half of a one-time key.
    LANEWISE_INLINE explicit Poly1305(const uint8_t* key)
        : r{load<uint64_t>(key) & 0x0ffffffc0fffffff, load<uint64_t>(key + 8) & 0x0ffffffc0ffffffc} {}

    /// Writes h, fully reduced, plus the key's second half, modulo 2^128.
    LANEWISE_INLINE void finish(uint8_t* tag, const uint8_t* pad) const {
        // h < 2p, and h >= p exactly when h + 5 reaches 2^130. Modulo 2^128, subtracting p is adding 5.
        const uint128_t middle = ((uint128_t{h[0]} + 5) >> 64) + h[1];
        const uint64_t excess = ct::bit_mask((h[2] + static_cast<uint64_t>(middle >> 64)) >> 2) & 5;
        store(tag, load<uint128_t>(h) + excess + load<uint128_t>(pad));
    }

    /// h = (h + block + 2^128) * r.
    LANEWISE_INLINE void absorb(const uint8_t* block) {
        const uint128_t low = uint128_t{h[0]} + load<uint64_t>(block);
        const uint128_t high = (low >> 64) + h[1] + load<uint64_t>(block + 8);
        h[0] = static_cast<uint64_t>(low);
        h[1] = static_cast<uint64_t>(high);
        h[2] += static_cast<uint64_t>(high >> 64) + 1;
        multiply();
    }

    /// h = h * r, for h[2] <= 7.
    LANEWISE_INLINE void multiply() {
        // 2^128 * r[1] = 2^130 * (r[1] / 4) = 5 * (r[1] / 4) modulo p.
        const uint64_t wrapped = r[1] + (r[1] >> 2);
        const uint128_t d0 = uint128_t{h[0]} * r[0] + uint128_t{h[1]} * wrapped;
        const uint128_t d1 =
            uint128_t{h[0]} * r[1] + uint128_t{h[1]} * r[0] + uint128_t{h[2] * wrapped} + (d0 >> 64);
        assign(static_cast<uint64_t>(d0), static_cast<uint64_t>(d1),
               h[2] * r[0] + static_cast<uint64_t>(d1 >> 64));
    }

    /// h = w0 + 2^64 w1 + 2^128 w2, with the bits from 2^130 up folded back. w2 * 5 / 4 must fit a word.
    LANEWISE_INLINE void assign(uint64_t w0, uint64_t w1, uint64_t w2) {
        const uint128_t low = uint128_t{w0} + ((w2 >> 2) + (w2 & ~uint64_t{3}));
        const uint128_t high = (low >> 64) + w1;
        h[0] = static_cast<uint64_t>(low);
        h[1] = static_cast<uint64_t>(high);
        h[2] = (w2 & 3) + static_cast<uint64_t>(high >> 64);
    }
};

}  // namespace lanewise::aead
