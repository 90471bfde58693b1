// Runs, one after another, until there is an answer.
#pragma once

#include "analysis/wagner/forecast.hpp"
#include "analysis/wagner/tree.hpp"

namespace lanewise::wagner {

struct Outcome {
    std::optional<Answer> answer;
    bool is_complete = false;  ///< Without an answer: that there is none.
    bool has_dropped = false;
    uint64_t runs = 0;          ///< With those of earlier processes.
    uint64_t leaf_entries = 0;  ///< That all ranks have merged in first or only phases.
};

/// Goes on from the store's state, up to so many runs in all. All ranks call it, and get the same answer.
[[nodiscard]] Outcome search(const Problem& problem, const Traits& traits, Store& store, Team& team,
                             uint64_t seed, uint64_t most_runs, const Watch& watch);

}  // namespace lanewise::wagner
