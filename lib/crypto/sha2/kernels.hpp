// SHA-256's constants (FIPS 180-4, sections 4.2.2 and 5.3.3), and its compression function as a kernel.
#pragma once

#include "base/compiler.hpp"

namespace lanewise::sha2 {

template <size_t Count>
struct Constants {
    uint32_t word[Count];
};

/// The first 32 fractional bits of the square or cube roots of the first primes.
template <size_t Count>
consteval Constants<Count> roots_of_primes(unsigned degree) {
    Constants<Count> result{};
    for (size_t n = 2, found = 0; found < Count; ++n) {
        size_t divisor = 2;
        while (n % divisor != 0) {
            ++divisor;
        }
        if (divisor != n) {
            continue;
        }
        uint128_t root = 0;
        for (uint128_t bit = uint128_t{1} << 36; bit != 0; bit /= 2) {
            const uint128_t x = root | bit;
            root = x * x * (degree == 3 ? x : 1) <= uint128_t{n} << (32 * degree) ? x : root;
        }
        result.word[found++] = static_cast<uint32_t>(root);
    }
    return result;
}

inline constexpr Constants<8> initial_state = roots_of_primes<8>(2);
inline constexpr Constants<64> round_constants = roots_of_primes<64>(3);

/// Absorbs blocks of 64 bytes. It needs has_sha_extensions().
void compress_avx2_sha(uint32_t* state, const uint8_t* blocks, size_t count);

}  // namespace lanewise::sha2
