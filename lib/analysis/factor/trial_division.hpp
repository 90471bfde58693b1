// Trial division, with a lane for each prime.
#pragma once

#include <vector>

#include "arith/integer.hpp"

namespace lanewise::factor {

/// The primes that are tried are those below this.
inline constexpr uint64_t trial_limit = 16'619;
inline constexpr double trial_bits = 14;

/// Divides the positive n by its primes below trial_limit, and appends them, ascending, as often as they
/// occur. The largest of them may be left as n.
void divide_by_small_primes(arith::Integer& n, std::vector<uint64_t>& primes);

/// Whether a divisor above 1 of what that leaves is prime by its size alone.
[[nodiscard]] inline bool is_prime_by_size(const arith::Integer& n) {
    const arith::Words words = arith::words_of(n);
    return words.size == 1 && words.data[0] < trial_limit * trial_limit;
}

}  // namespace lanewise::factor
