// Drives a device until two of its walks meet. It keeps the cores full, stores their distinguished points,
// and leads walks out of fruitless cycles.
#pragma once

#include "analysis/fpga/link.hpp"
#include "analysis/rho/hunt.hpp"

namespace lanewise::fpga {

using dlp::Search;

/// With fewer rows, walks fall into cycles that are too long to be noticed.
inline constexpr unsigned min_index_bits = 3;

/// The chapter's alpha: the mean steps before a walk with r rows falls into a cycle of four.
[[nodiscard]] double steps_to_cycle(double rows);

/// Its w: the passes between two looks for cycles, at which these waste a hundredth of all.
[[nodiscard]] double passes_between_checks(double rows);

struct Tally {
    uint64_t passes = 0;
    uint64_t points = 0;    ///< Distinguished ones, with those that came again.
    uint64_t checks = 0;    ///< Of walks that had spent their passes.
    uint64_t escapes = 0;   ///< From the cycles that those were in.
    uint64_t replaced = 0;  ///< Walks that met a zero denominator.
};

struct Host {
    Link& link;
    Design design;

    /// It reads the seed, the bits, the check interval and the memory. Bits must be within the design's.
    rho::Wishes wishes = {};

    /// Called often. If it returns false, the host throws rho::Interruption.
    std::function<bool(const rho::Status&)> watch = {};

    Tally tally = {};  ///< Of all searches so far.

    /// A dlp::Walk, for the searches that fpga::Walk takes, if they are sure. Throws Error if the device
    /// reports a point that is wrong.
    [[nodiscard]] Integer operator()(const Search& search);

    /// For so many walks at a time.
    [[nodiscard]] rho::Plan plan_for(const Search& search, uint64_t walks) const;
};

}  // namespace lanewise::fpga
