// Addition chains for ECM's first stage, after Bos and Kleinjung. The scalar is cut into blocks: products of
// its primes that happen to have few signed bits. Each block multiplies the result of the last, so no table
// of points is needed.
#pragma once

#include <span>
#include <vector>

#include "analysis/factor/levels.hpp"

namespace lanewise::factor {

/// The first stage's scalar has this power of two, which is generous since the groups' orders are too.
[[nodiscard]] uint32_t scalar_twos(uint32_t b1);

/// Its odd primes, ascending, each as often as it occurs.
[[nodiscard]] std::vector<uint32_t> scalar_primes(uint32_t b1);

/// Appends the links that multiply by an odd block above 1, or by its negative.
void append_links(std::vector<uint16_t>& links, uint64_t block);

/// In modular products.
[[nodiscard]] size_t block_cost(uint64_t block);

/// Blocks for these primes, by a short look for partners.
[[nodiscard]] std::vector<uint64_t> group_quickly(std::vector<uint32_t> primes);

/// Up to this b1 the build makes a long search for blocks, in write_chains.cpp.
inline constexpr uint32_t tabulated_b1 = 1000;

[[nodiscard]] std::span<const uint64_t> tabulated_blocks(Level level);

}  // namespace lanewise::factor
