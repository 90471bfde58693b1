// The figures that chapter 5 of Miele's thesis prints, as inputs for the model.
#pragma once

#include <span>
#include <string_view>

#include "analysis/fpga/model.hpp"

namespace lanewise::fpga::chapter {

// Table 5.2: ECCp-131 on nine tenths of a Virtex-7 2000T.
inline constexpr unsigned bits = 131;
inline constexpr unsigned unroll = 15;
inline constexpr double first_slices = 3121;
inline constexpr double step_slices = 1561;
inline constexpr Room room = {.slices = 287076, .block_rams = 1188};

/// With the true order of Certicom's ECCp-131.
[[nodiscard]] Assumptions assumptions();

/// A row of Table 5.3.
struct Machine {
    std::string_view name;
    double steps_per_second;
    double price;             ///< In dollars, or 0 if the chapter has none.
    double printed_millions;  ///< Of dollars, for a year's search.
};

[[nodiscard]] std::span<const Machine> machines();

/// A column of Table 5.4 or 5.5.
struct Rival {
    std::string_view name;
    double order_bits;
    bool negates;
    unsigned cores;
    unsigned cycles;
    double megahertz;
    double printed_years;

    [[nodiscard]] double years() const;
};

/// Those of Table 5.4 and then of 5.5. Each table begins with the earlier work.
[[nodiscard]] std::span<const Rival> rivals();

}  // namespace lanewise::fpga::chapter
