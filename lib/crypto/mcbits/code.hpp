// The fields and sizes of a code. In the specification's notation q = 2^m, r = mt and k = n - r.
#pragma once

#include "arith/binary_field.hpp"
#include "lanewise/mceliece.hpp"

namespace lanewise::mcbits {

using mceliece::Code;

// Kernels take m at compile time, and n and t at run time, within these bounds and with k >= 512, r >= 32.
inline constexpr size_t min_m = 11;
inline constexpr size_t max_m = 14;
inline constexpr size_t max_t = 128;

/// Returns body<F>() for the code's field F.
template <class Body>
LANEWISE_INLINE auto with_field(const Code& code, Body body) {
    switch (code.m) {
        case 11:
            return body.template operator()<arith::BinaryField<11, 0b101>>();
        case 12:
            return body.template operator()<arith::BinaryField<12, 0b1001>>();
        case 13:
            return body.template operator()<arith::BinaryField<13, 0b11011>>();
        default:
            return body.template operator()<arith::BinaryField<14, 0b100001>>();
    }
}

LANEWISE_INLINE constexpr size_t redundancy(const Code& code) {
    return code.m * code.t;
}

LANEWISE_INLINE constexpr size_t dimension(const Code& code) {
    return code.n - redundancy(code);
}

LANEWISE_INLINE constexpr size_t word_bytes(const Code& code) {
    return ceil_div(code.n, 8);
}

LANEWISE_INLINE constexpr size_t syndrome_bytes(const Code& code) {
    return ceil_div(redundancy(code), 8);
}

LANEWISE_INLINE constexpr size_t row_bytes(const Code& code) {
    return ceil_div(dimension(code), 8);
}

LANEWISE_INLINE constexpr size_t control_bytes(const Code& code) {
    return (2 * code.m - 1) * pow2(code.m) / 16;
}

LANEWISE_INLINE constexpr size_t scaling_bytes(const Code& code) {
    return code.m * pow2(code.m) / 8;
}

/// The unused bits in the last byte of a string of `bits` bits.
LANEWISE_INLINE constexpr uint8_t padding_mask(size_t bits) {
    return bits % 8 == 0 ? 0 : static_cast<uint8_t>(0xff << bits % 8);
}

inline constexpr size_t word_slack = 64;

/// A word of the code's length with zeros after it, so that kernels can read and write whole vectors.
struct Word {
    alignas(64) uint8_t bytes[pow2(max_m) / 8 + word_slack];
};

/// What decoding needs of a secret key, in a form that every back end reads.
struct DecodingKey {
    const uint8_t* scaling;  ///< 1 / g(a)^2 at all points, as m strings of q bits in split form 0.
    const uint8_t* control;
};

/// The offsets of the fields of a secret key, which begins with its seed.
struct SecretKeyLayout {
    size_t pivots = mceliece::seed_bytes;
    size_t goppa = pivots + 8;
    size_t control;
    size_t rejection;
    size_t size;

    constexpr explicit SecretKeyLayout(const Code& code)
        : control(goppa + 2 * code.t),
          rejection(control + control_bytes(code)),
          size(rejection + word_bytes(code)) {}
};

}  // namespace lanewise::mcbits
