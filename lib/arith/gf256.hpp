// The field of 256 elements in its two encodings, for public constants: time depends on the values.
#pragma once

#include "base/compiler.hpp"

namespace lanewise::arith {

/// Polynomials modulo x^8 + x^4 + x^3 + x + 1, as in AES and the GFNI instructions.
namespace rijndael {

LANEWISE_INLINE constexpr uint8_t multiply_vartime(uint8_t a, uint8_t b) {
    unsigned product = 0;
    for (int bit = 7; bit >= 0; --bit) {
        product = product << 1 ^ (product >> 7) * 0x11b ^ (b >> bit & 1U) * a;
    }
    return static_cast<uint8_t>(product);
}

LANEWISE_INLINE constexpr uint8_t power_vartime(uint8_t a, unsigned exponent) {
    uint8_t result = 1;
    for (; exponent != 0; exponent /= 2, a = multiply_vartime(a, a)) {
        result = exponent % 2 == 0 ? result : multiply_vartime(result, a);
    }
    return result;
}

inline constexpr uint8_t sbox_constant = 0x63;

LANEWISE_INLINE constexpr uint8_t sbox_vartime(uint8_t a) {
    const unsigned y = power_vartime(a, 254);
    const unsigned rotations = y ^ y << 1 ^ y << 2 ^ y << 3 ^ y << 4;
    return static_cast<uint8_t>(rotations ^ rotations >> 8 ^ sbox_constant);
}

}  // namespace rijndael

/// The tower of Chou's thesis, section 6.1: a2^2 = a2 + 1, a4^2 = a4 + a2 and a8^2 = a8 + a2 a4. The bits of
/// a byte are the coefficients of 1, a2, a4, a2 a4, a8, and so on. So each subfield is the low bits.
namespace tower {

template <unsigned Bits = 8>
LANEWISE_INLINE constexpr uint8_t multiply_vartime(unsigned a, unsigned b) {
    if constexpr (Bits == 1) {
        return static_cast<uint8_t>(a & b);
    } else {
        constexpr unsigned half = Bits / 2;
        constexpr unsigned mask = (1U << half) - 1;
        const uint8_t low = multiply_vartime<half>(a & mask, b & mask);
        const uint8_t high = multiply_vartime<half>(a >> half, b >> half);
        const uint8_t sums = multiply_vartime<half>((a ^ a >> half) & mask, (b ^ b >> half) & mask);
        return static_cast<uint8_t>((low ^ multiply_vartime<half>(high, 1U << (half - 1))) | (low ^ sums)
                                                                                                 << half);
    }
}

/// Byte i is the image of bit i under an isomorphism to Rijndael's encoding.
inline constexpr uint64_t rijndael_basis = 0x6f5f5bf2b05cbc01;

/// Point k of the additive FFT, for k < 64: the sum of the elements of the Cantor basis that its bits select.
LANEWISE_INLINE constexpr uint8_t cantor_point(size_t k) {
    constexpr uint8_t basis[] = {0x01, 0x02, 0x05, 0x08, 0x10, 0x2b};
    uint8_t point = 0;
    for (size_t i = 0; i < 6; ++i) {
        point ^= (k >> i & 1) != 0 ? basis[i] : uint8_t{0};
    }
    return point;
}

LANEWISE_INLINE constexpr uint8_t to_rijndael_vartime(uint8_t a) {
    uint64_t image = 0;
    for (size_t i = 0; i < 8; ++i) {
        image ^= (a >> i & 1U) * (rijndael_basis >> 8 * i);
    }
    return static_cast<uint8_t>(image);
}

}  // namespace tower
}  // namespace lanewise::arith
