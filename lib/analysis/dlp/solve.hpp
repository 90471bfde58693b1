// From an instance to its logarithm, by the method of Pohlig and Hellman.
#pragma once

#include <functional>

#include "analysis/dlp/instance.hpp"

namespace lanewise::dlp {

struct Observer {
    /// Before each long search, with the binary logarithm of the steps that it expects.
    std::function<void(double)> search;

    /// For each step of any search.
    std::function<void()> step;
};

/// For a valid instance: its least logarithm, or the least in its interval, verified. Nothing if there is
/// none. A search that gives up is wrong with a chance of about 10^-12.
[[nodiscard]] std::optional<Integer> solve(const Instance& instance, const Observer& observer);

}  // namespace lanewise::dlp
