// The sieve of Eratosthenes.
#pragma once

#include <vector>

#include "base/compiler.hpp"

namespace lanewise::arith {

/// The primes from `first` up to, but not including, `end`.
[[nodiscard]] std::vector<uint32_t> primes_between(uint32_t first, uint32_t end);

}  // namespace lanewise::arith
