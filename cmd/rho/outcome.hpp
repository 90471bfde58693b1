// How a search for a logarithm has ended, and what the tool then says.
#pragma once

#include "analysis/dlp/solve.hpp"
#include "analysis/rho/hunt.hpp"

namespace lanewise::cli {

struct Outcome {
    std::optional<arith::Integer> log;
    std::optional<rho::Status> unfinished;  ///< Of the search that was interrupted.
    uint64_t steps = 0;
    double seconds = 0;

    /// The caller adds the steps of the walk.
    Outcome(dlp::Solver& solver, const dlp::Walk& walk);

    /// Throws Error if there is no logarithm.
    void announce(const dlp::Instance& instance, bool json) const;
};

/// Such as "1.5e+09 steps (37% of the mean) and 51200 points".
[[nodiscard]] std::string describe(const rho::Status& status);

}  // namespace lanewise::cli
