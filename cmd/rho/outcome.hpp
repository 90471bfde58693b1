// How a search for a logarithm has ended, and what the tool then says.
#pragma once

#include "analysis/dlp/solve.hpp"
#include "analysis/rho/hunt.hpp"
#include "support/json.hpp"

namespace lanewise::cli {

struct Outcome {
    std::optional<arith::Integer> log;
    std::optional<rho::Status> unfinished;  ///< Of the search that was interrupted.
    uint64_t steps = 0;
    double seconds = 0;

    /// The caller adds the steps of the walk.
    Outcome(dlp::Solver& solver, const dlp::Walk& walk);

    /// Throws Error if there is no logarithm. The members of `more` end its JSON.
    void announce(const dlp::Instance& instance, bool json,
                  const nlohmann::ordered_json& more = nlohmann::ordered_json::object()) const;
};

/// Such as "1.5e+09 steps (37% of the mean) and 51200 points".
[[nodiscard]] std::string describe(const rho::Status& status);

/// With the rate, and the time left for this search and so many later steps.
[[nodiscard]] std::string describe(const rho::Status& status, double seconds, double later_steps = 0);

}  // namespace lanewise::cli
