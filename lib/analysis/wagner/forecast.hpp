// What a plan will take and find, if the entries are random.
#pragma once

#include "analysis/wagner/plan.hpp"

namespace lanewise::wagner {

/// The expected lengths of the lists on a level, from those on the level below.
[[nodiscard]] std::vector<double> merged_lengths(const std::vector<double>& lengths, size_t key_bits);

/// Equation 7.1: until the first solution, if a run has so many on average.
[[nodiscard]] double expected_runs(double solutions);

/// Memory and disk are each rank's, and are bounds. The time is a rough guess.
struct Forecast {
    std::vector<double> lengths;  ///< Of the longest list on each level.
    double solutions = 0;         ///< In a run.
    double all_runs = 0;          ///< So many differ.
    double runs = 0;              ///< Until the first solution, or until all are done.
    double seconds = 0;
    double memory = 0;
    double disk = 0;
};

[[nodiscard]] Forecast forecast(const Traits& traits, const Plan& plan);

}  // namespace lanewise::wagner
