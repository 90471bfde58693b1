// Integers of any size, on GMP. They are for public data: nothing here takes constant time, or is wiped.
#pragma once

#include <gmpxx.h>

#include <optional>
#include <string>

#include "arith/words.hpp"
#include "lanewise/bytes.hpp"

namespace lanewise::arith {

using Integer = mpz_class;

/// Of the absolute value, and valid until that changes.
[[nodiscard]] inline Words words_of(const Integer& n) {
    return {n.get_mpz_t()->_mp_d, mpz_size(n.get_mpz_t())};
}

/// The lowest word comes first.
[[nodiscard]] Integer from_words(std::span<const uint64_t> words);

/// Of the absolute value, and 0 for zero.
[[nodiscard]] size_t bit_length(const Integer& n);

/// The logarithm of the absolute value, which is not zero.
[[nodiscard]] double log_two(const Integer& n);

[[nodiscard]] inline Integer power_of_two(size_t exponent) {
    return Integer(1) << exponent;
}

[[nodiscard]] Integer power(const Integer& base, size_t exponent);

/// The exponent of 2 in n, which is not zero.
[[nodiscard]] inline size_t twos_in(const Integer& n) {
    return mpz_scan1(n.get_mpz_t(), 0);
}

[[nodiscard]] inline bool has_bit(const Integer& n, size_t index) {
    return mpz_tstbit(n.get_mpz_t(), index) != 0;
}

[[nodiscard]] inline bool divides(const Integer& divisor, const Integer& n) {
    return mpz_divisible_p(n.get_mpz_t(), divisor.get_mpz_t()) != 0;
}

/// Divides n by `factor` as often as it can, and returns how often.
size_t remove_factor(Integer& n, const Integer& factor);

/// Replaces n > 1 by its least root, and returns the degree, which is 1 unless n was a perfect power.
size_t take_root(Integer& n);

// Residues are from 0 to n - 1, whatever the signs of the arguments.
[[nodiscard]] Integer mod(const Integer& a, const Integer& n);
[[nodiscard]] Integer power_mod(const Integer& base, const Integer& exponent, const Integer& n);

/// a / b, where b is prime to n.
[[nodiscard]] Integer divide_mod(const Integer& a, const Integer& b, const Integer& n);

[[nodiscard]] inline uint64_t residue(const Integer& a, uint64_t n) {
    return mpz_fdiv_ui(a.get_mpz_t(), n);
}

/// For odd n.
[[nodiscard]] inline int jacobi(const Integer& a, const Integer& n) {
    return mpz_jacobi(a.get_mpz_t(), n.get_mpz_t());
}

/// A square root modulo an odd prime; for p = 3 mod 4, the one that is itself a square. If p is composite it
/// may miss a root, but it ends, and returns no wrong one.
[[nodiscard]] std::optional<Integer> sqrt_mod(const Integer& a, const Integer& p);

// Both are big-endian. The number must fit, and is padded.
[[nodiscard]] Integer from_bytes(ByteView bytes);
[[nodiscard]] Bytes to_bytes(const Integer& n, size_t size);

[[nodiscard]] inline size_t byte_length(const Integer& n) {
    return (bit_length(n) + 7) / 8;
}

/// Such as "0x1f" or "-0x1f".
[[nodiscard]] std::string to_hex(const Integer& n);

/// Returns false unless the text is decimal digits, and at least one. Short numbers reuse the memory of n.
[[nodiscard]] bool read_digits(Integer& n, std::string_view text);

/// Decimal, or hex after "0x", with an optional sign. Nothing unless that is all of the text.
[[nodiscard]] std::optional<Integer> parse_integer(std::string_view text);

}  // namespace lanewise::arith
