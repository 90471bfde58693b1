// Choosing the lengths of the lists, their parts and their place, for the least time within a budget.
#pragma once

#include <variant>

#include "analysis/wagner/problem.hpp"

namespace lanewise::wagner {

/// Memory, disk and threads are each rank's.
struct Budget {
    double memory = 0;
    double disk = 0;
    unsigned threads = 1;
    size_t ranks = 1;
    bool wants_disk = false;  ///< Even if the lists would fit in memory.

    /// Generated leaves then give 2^list_bits entries on every level, as in the chapter. Above other leaves
    /// it is a bound.
    std::optional<size_t> list_bits = {};
};

/// A budget that could work.
struct Need {
    double memory;
    double disk;
};

using Needs = std::vector<Need>;

/// The best plan. If there is none, it gives the least memory that would do with this disk, and the least
/// disk for this memory; or failing both, the least disk for any. Throws Error if no budget would do.
[[nodiscard]] std::variant<Plan, Needs> choose_plan(const Problem& problem, const Budget& budget);

/// Sets the threads and buffers of a plan, to as many as fit, or else to the least.
void fit_workers(Plan& plan, const Traits& traits, const Budget& budget);

}  // namespace lanewise::wagner
