// The clamping constants of each run.
#pragma once

#include "analysis/wagner/problem.hpp"

namespace lanewise::wagner {

/// The two lists of a merge need not be zero on their low bits, only equal. So any constant may be added to a
/// leaf below each. A run's number has one digit for the problem's choice, and one for each such constant,
/// and first those that spare the most lists. Every solution belongs to exactly one run, unless leaves are
/// clamped.
struct Run {
    Run(const Problem& problem, const Traits& traits, const Plan& plan, uint64_t seed, uint64_t number);

    uint64_t choice = 0;
    std::vector<Bytes> constants;  ///< For each leaf.
};

}  // namespace lanewise::wagner
