// The small primes that can divide u^2 + Dv^2 without dividing v.
#pragma once

#include <span>
#include <vector>

#include "base/compiler.hpp"

namespace lanewise::cm {

struct SplitPrime {
    uint32_t prime;
    uint32_t root;  ///< A square root of -D.
};

inline constexpr uint32_t tabulated_below = 1 << 18;

/// All that are odd and below `end`, ascending. Each takes microseconds.
[[nodiscard]] std::vector<SplitPrime> find_split_primes(unsigned coefficient, uint32_t end);

/// The same for a row of the table, as write_tables.cpp has found them at build time.
[[nodiscard]] std::span<const SplitPrime> tabulated_split_primes(size_t row);

}  // namespace lanewise::cm
