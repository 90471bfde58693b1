// The constants of SHA-2 (FIPS 180-4, sections 4.2 and 5.3), and its compression functions as kernels.
#pragma once

#include "base/compiler.hpp"

namespace lanewise::sha2 {

template <class Word, size_t Count>
struct Constants {
    Word word[Count];
};

/// The whole part of (x / 2^64)^degree, for x < 2^68 and a degree up to 3.
consteval uint64_t whole_power(uint128_t x, size_t degree) {
    uint32_t limbs[7] = {1};
    for (size_t i = 0; i < degree; ++i) {
        uint128_t carry = 0;
        for (uint32_t* limb = limbs; limb != limbs + 7; ++limb, carry >>= 32) {
            *limb = static_cast<uint32_t>(carry += *limb * x);
        }
    }
    return limbs[2 * degree];
}

/// The first fractional bits of the square or cube roots of the first primes.
template <class Word, size_t Count>
consteval Constants<Word, Count> roots_of_primes(size_t degree) {
    constexpr size_t dropped = 64 - 8 * sizeof(Word);
    Constants<Word, Count> result{};
    for (size_t n = 2, found = 0; found < Count; ++n) {
        size_t divisor = 2;
        while (n % divisor != 0) {
            ++divisor;
        }
        if (divisor != n) {
            continue;
        }
        uint128_t root = 0;
        for (uint128_t bit = uint128_t{1} << 67; bit >> dropped != 0; bit /= 2) {
            root |= whole_power(root | bit, degree) < n ? bit : 0;
        }
        result.word[found++] = static_cast<Word>(root >> dropped);
    }
    return result;
}

// Words of 32 bits give those of SHA-256, and of 64 those of SHA-512.
template <class Word>
inline constexpr auto initial_state = roots_of_primes<Word, 8>(2);
template <class Word>
inline constexpr auto round_constants = roots_of_primes < Word,
                      sizeof(Word) == 4 ? 64 : 80 > (3);

// These absorb blocks of 64 bytes into SHA-256. The first needs has_sha_extensions().
void compress_avx2_sha(uint32_t* state, const uint8_t* blocks, size_t count);
void compress_neon_sha(uint32_t* state, const uint8_t* blocks, size_t count);

struct Kernels512 {
    /// Absorbs blocks of 128 bytes.
    void (*compress)(uint64_t* state, const uint8_t* blocks, size_t count);

    static const Kernels512 portable;
    static const Kernels512 avx2;
    static const Kernels512 avx512;
    static const Kernels512 neon;
};

}  // namespace lanewise::sha2
