// The methods that find one logarithm, in their plain form. Each checks its answer.
#pragma once

#include <functional>

#include "analysis/dlp/group.hpp"

namespace lanewise::dlp {

struct Search {
    const Group& group;
    Element base;
    Element target;

    /// Called for each step in the group.
    std::function<void()> step;

    [[nodiscard]] bool is_answer(const Integer& k) const { return group.multiply(k, base) == target; }
};

/// The logarithm if it is below `width`, which is at most the order of the base. Memory grows with its root.
[[nodiscard]] std::optional<Integer> baby_giant(const Search& search, uint64_t width);

/// The same in little memory, by Pollard's kangaroos. It misses a logarithm with a chance of about 10^-12.
[[nodiscard]] std::optional<Integer> kangaroo(const Search& search, const Integer& width);

/// By Pollard's rho, for a base of a prime order above 2^20. It misses one with a chance below 10^-12.
[[nodiscard]] std::optional<Integer> rho(const Search& search, const Integer& order);

/// For an elliptic curve with p points, by the lift of Smart, Satoh and Araki, and Semaev.
[[nodiscard]] Integer anomalous(const Search& search);

}  // namespace lanewise::dlp
