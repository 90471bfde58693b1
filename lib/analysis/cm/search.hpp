// Finds the first candidate of a window that is accepted.
#pragma once

#include <functional>

#include "analysis/cm/candidate.hpp"
#include "analysis/cm/split_primes.hpp"

namespace lanewise::cm {

struct Effort {
    unsigned threads = 1;  ///< A search that takes about a millisecond starts none.

    /// A long search calls it with the number of candidates that it has just passed, from one thread at a
    /// time.
    std::function<void(uint64_t)> progress = {};
};

[[nodiscard]] std::optional<Accepted> search(const Recipe& recipe, const Window& window,
                                             std::span<const SplitPrime> primes, const Effort& effort);

}  // namespace lanewise::cm
