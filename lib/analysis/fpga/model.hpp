// The cost model of Miele's thesis, 5.2.3 and 5.3: how many cores fit a device, and what a search then costs.
// Clock rate, power and prices are its inputs. Nothing here can tell them.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace lanewise::fpga {

/// What a design may use of a device. A block RAM has 36 Kbit.
struct Room {
    double slices;
    double block_rams;
};

/// A tally of the cells of Xilinx's 7 series. A slice has four LUTs, eight flip-flops and one carry chain.
struct Cells {
    double luts = 0;  ///< With those that serve as inverters, RAM or shift registers.
    double flip_flops = 0;
    double carries = 0;
    double block_rams = 0;

    /// Returns false if it does not know the type.
    [[nodiscard]] bool add(std::string_view type, double count);

    /// If the scarcest of the three fills that share of the slices.
    [[nodiscard]] Room size(double packing) const;
};

struct Core {
    unsigned bits;
    unsigned unroll;
    unsigned cycles;  ///< For a step.
    unsigned walks;
    Room size;
    unsigned ports;            ///< Of a table, each of which serves `cycles` cores.
    double shared_block_rams;  ///< Once for all cores.
    double report_bits;
    double longest_turn;
};

/// The chapter's, whose area is that of U = 1 and so much for each further step of unrolling (equation 5.3).
[[nodiscard]] Core chapter_core(unsigned bits, unsigned unroll, double first_slices, double step_slices);

/// That of hdl/, with a size from synthesis.
[[nodiscard]] Core own_core(unsigned bits, unsigned unroll, const Room& size);

/// The least unrolling for each number of cycles. Any other only costs more.
[[nodiscard]] std::vector<unsigned> useful_unrollings(unsigned bits);

struct Layout {
    Core core;
    uint64_t cores = 0;
    uint64_t tables = 0;  ///< Pairs of T_WALK and T_RED.
    Room used = {};
    bool lacks_memory = false;  ///< Whether that, and not the area, rules out one more core.

    [[nodiscard]] double steps_per_cycle() const { return static_cast<double>(cores) / core.cycles; }
};

[[nodiscard]] Layout layout_of(const Core& core, uint64_t cores, uint64_t rows);

/// With as many cores as fit, which may be none.
[[nodiscard]] Layout fill(const Room& room, const Core& core, uint64_t rows);

/// The fastest; and of equals, the smallest. There is at least one.
[[nodiscard]] const Layout& best_of(const std::vector<Layout>& layouts);

/// sqrt(pi n / 4) with the negation map, and sqrt(pi n / 2) without.
[[nodiscard]] double mean_steps(double order_bits, bool negates = true);

/// The chapter's year has 365 days.
inline constexpr double seconds_in_a_day = 86400;
inline constexpr double days_in_a_year = 365;

/// Enough to take so many steps in time.
[[nodiscard]] double devices_for(double steps, double steps_per_second, double days);

struct Assumptions {
    double order_bits;
    uint64_t rows;
    uint64_t mark_bits;
    double days;
    double megahertz;
    double watts;
    double price;      ///< Of a device.
    double kwh_price;  ///< In the same currency.
};

struct Forecast {
    double steps_per_second;   ///< This and the next four are for one device.
    double points_per_second;  ///< Distinguished ones.
    double turn_passes;        ///< The chapter's w.
    double turn_seconds;
    double bits_per_second;  ///< To the host.
    double steps;
    double unfinished_steps;  ///< On top of those, in the trails that all walks are on at the end.
    double devices;
    double hardware_cost;
    double energy_cost;
    double point_bytes;  ///< Of all distinguished points, at 4k + 1 bits each.
};

[[nodiscard]] Forecast forecast(const Layout& layout, const Assumptions& given);

}  // namespace lanewise::fpga
