// Scalars: the integers modulo the order L = 2^252 + 27742317777372353535851937790883648493 of the base
// point, and their digits. Time depends on no value, unless a name says so.
#pragma once

#include "arith/words.hpp"
#include "crypto/curve25519/columns.hpp"
#include "lanewise/bytes.hpp"

namespace lanewise::curve25519 {

inline constexpr Number group_order = {{0x5812631a5cf5d3ed, 0x14def9dea2f79cd6, 0, pow2(60)}};

/// As RFC 7748 and RFC 8032 have it: a multiple of 8 between 2^254 and 2^255.
[[nodiscard]] Number clamp(const uint8_t* bytes);

// Each gives the least residue modulo L.
[[nodiscard]] Number reduce(std::span<const uint8_t, 64> bytes);
[[nodiscard]] Number reduce(const Number& number);
[[nodiscard]] Number multiply_add(const Number& a, const Number& b, const Number& c);

[[nodiscard]] bool is_reduced_vartime(const Number& number);
[[nodiscard]] size_t bit_length_vartime(const Number& number);

/// How many digits of `bits` bits a scalar of that length needs.
[[nodiscard]] constexpr size_t digit_count(size_t length, size_t bits) {
    return ceil_div(length + 2, bits);
}

/// Writes signed digits of at most 2^(Bits - 1), of the scalar or of its negative.
template <size_t Bits>
void write_digits(Strided<uint8_t> digits, size_t count, const Number& scalar, bool negative = false) {
    uint64_t carry = 0;
    for (size_t i = 0; i < count; ++i) {
        const uint64_t value = arith::Words{scalar.word, 4}.at_bit(Bits * i) % pow2(Bits) + carry;
        carry = (value + pow2(Bits - 1)) >> Bits;
        const uint64_t size = ((value ^ (0 - carry)) + carry) + (carry << Bits);
        *digits[i] = static_cast<uint8_t>(size | (carry ^ (negative ? 1 : 0)) * minus_bit);
    }
}

/// A scalar k as a quotient: multiplier * k = remainder, or -remainder, modulo 8L.
struct ShortQuotient {
    Number remainder;
    Number multiplier;  ///< Odd, and below 2^128. So it is prime to the order of every point.
    bool negative;
};

/// For k < L. The remainder nearly always has about 128 bits (Pornin, "Optimized lattice basis reduction in
/// dimension 2, and fast Schnorr and EdDSA signature verification", 2020).
[[nodiscard]] ShortQuotient short_quotient_vartime(const Number& k);

}  // namespace lanewise::curve25519
