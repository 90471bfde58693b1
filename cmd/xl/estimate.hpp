// Choosing a plan that fits, and saying what it is.
#pragma once

#include <string>

#include "analysis/xl/plan.hpp"

namespace lanewise::cli {

struct Estimate {
    const xl::Field* field;
    xl::Plan plan;

    /// If that plan does not fit the memory, the fastest that does, unless there is none.
    std::optional<xl::Plan> fitting;

    /// A plan that guesses more serves unasked, unless it is much slower. Throws Error if the wishes cannot
    /// be met.
    Estimate(const xl::Field& of, size_t variables, size_t equations, xl::Wishes wishes);

    /// On so many threads of this CPU.
    [[nodiscard]] double seconds(size_t threads) const;

    /// Throws Error, with the estimate.
    void require_fit(double memory, size_t threads) const;

    [[nodiscard]] std::string describe(size_t threads, bool json) const;
};

}  // namespace lanewise::cli
