// How long a search for factors may go on.
#pragma once

#include <chrono>
#include <functional>

#include "base/compiler.hpp"

namespace lanewise::factor {

/// It ends at the deadline, or when the work is used up. A limit in work alone makes a run repeatable.
struct Budget {
    using Clock = std::chrono::steady_clock;

    Clock::time_point deadline = Clock::time_point::max();
    uint64_t products = ~uint64_t{0};  ///< Modular ones.
    std::function<void(uint64_t)> progress;

    /// Returns false, and takes nothing, if there is not that much left.
    bool spend(uint64_t amount) {
        if (amount > products || Clock::now() >= deadline) {
            return false;
        }
        products -= amount;
        if (progress) {
            progress(amount);
        }
        return true;
    }
};

}  // namespace lanewise::factor
