// Measurements of a walk: how fast it goes here, and how many steps it takes.
#pragma once

#include "analysis/rho/crew.hpp"

namespace lanewise::rho {

struct Speed {
    double steps_per_second;  ///< Of all herds together.
    double ticks_per_step;    ///< Of one.
};

/// It walks for about that long after its first slice, and drops the points.
[[nodiscard]] Speed measure_speed(const Campaign& campaign, const Pace& pace, const EngineMaker& maker,
                                  double seconds);

/// The steps of one solve.
struct Sample {
    uint64_t fruitful = 0;
    uint64_t discarded = 0;  ///< By looking ahead.
    uint64_t trapped = 0;    ///< In cycles, with Cycles::escape.
};

/// Plants a logarithm in the subgroup of a search, and finds it with one herd. The plan's seed decides all.
[[nodiscard]] Sample sample_solve(Search search, const Plan& plan, const Pace& pace,
                                  const EngineMaker& maker = {});

}  // namespace lanewise::rho
