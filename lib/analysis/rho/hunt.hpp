// Pollard's walks from the first step to the answer, on threads and processes, and with checkpoints.
#pragma once

#include "analysis/rho/journal.hpp"
#include "analysis/rho/team.hpp"

namespace lanewise::rho {

struct Status {
    double expected;           ///< The mean steps of this search.
    uint64_t steps = 0;        ///< Of this search, with those of earlier runs.
    uint64_t fresh_steps = 0;  ///< Of all searches, in this run.
    uint64_t points = 0;
    uint64_t length = 0;  ///< Of the trails that have ended.

    /// The mean of the steps that are still to come.
    [[nodiscard]] double steps_left() const;
};

struct Hunt {
    Wishes wishes = {};
    Workers workers = {};
    Team* team = nullptr;        ///< Of which this process is the leader.
    Journal* journal = nullptr;  ///< If it has a plan for a search, that holds.
    double checkpoint_seconds = 60;

    /// For one of many jobs that never meet: a number that no other has.
    std::optional<uint64_t> job = {};

    /// Called often, on the calling thread. If it returns false, the hunt makes a checkpoint and throws
    /// Interruption.
    std::function<bool(const Status&)> watch = {};

    uint64_t steps = 0;  ///< So far, with those that the journal recalls.
    uint64_t fresh_steps = 0;

    /// A dlp::Walk. One that is not sure gives up at `negligible_chance`.
    [[nodiscard]] std::optional<Integer> operator()(const Search& search);

    /// Unless the journal has another.
    [[nodiscard]] Plan plan_for(const Search& search) const;

    /// That of all its processes.
    [[nodiscard]] Force force() const;
};

struct Interruption {
    Status status;
};

}  // namespace lanewise::rho
