#include "analysis/fpga/model.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "analysis/fpga/host.hpp"

namespace lanewise::fpga {
namespace {

unsigned quotient(unsigned n, unsigned d) {
    return static_cast<unsigned>(ceil_div(n, d));
}

/// A block RAM is 512 by 72 bits if one port reads, and 1024 by 36 if two do.
double block_rams_for(uint64_t rows, unsigned bits, unsigned ports) {
    return static_cast<double>(ceil_div(rows, size_t{512} * ports) * ceil_div(bits, 72 / ports));
}

/// With two ports, points and factors have a RAM each.
double block_rams_of_tables(const Core& core, uint64_t rows) {
    return core.ports * block_rams_for(2 * rows, 4 * core.bits / core.ports, core.ports);
}

}  // namespace

bool Cells::add(std::string_view type, double count) {
    struct Kind {
        std::string_view types;
        double Cells::*tally;
        double weight;
    };
    static constexpr std::array<Kind, 8> kinds = {{
        {" LUT1 LUT2 LUT3 LUT4 LUT5 LUT6 LUT6_2 INV SRL16E SRLC16E SRLC32E RAM32X1S RAM64X1S ", &Cells::luts,
         1},
        {" RAM128X1S RAM32X1D RAM64X1D ", &Cells::luts, 2},
        {" RAM256X1S RAM128X1D RAM32M RAM64M ", &Cells::luts, 4},
        {" FDRE FDSE FDCE FDPE ", &Cells::flip_flops, 1},
        {" CARRY4 ", &Cells::carries, 1},
        {" RAMB36E1 ", &Cells::block_rams, 1},
        {" RAMB18E1 ", &Cells::block_rams, 0.5},
        {" MUXF7 MUXF8 BUFG IBUF OBUF GND VCC $scopeinfo ", &Cells::luts, 0},
    }};
    const std::string word = fmt::format(" {} ", type);
    const auto* const kind = std::ranges::find_if(
        kinds, [&](const Kind& one) { return one.types.find(word) != std::string_view::npos; });
    if (kind == kinds.end() || type.find(' ') != std::string_view::npos) {
        return false;
    }
    this->*kind->tally += kind->weight * count;
    return true;
}

Room Cells::size(double packing) const {
    return {std::ceil(std::max({luts / 4, flip_flops / 8, carries}) / packing), block_rams};
}

Core chapter_core(unsigned bits, unsigned unroll, double first_slices, double step_slices) {
    const unsigned walks = 3 + 5 * unroll;
    return {.bits = bits,
            .unroll = unroll,
            .cycles = quotient(bits, unroll) + 1,
            .walks = walks,
            .size = {first_slices + (unroll - 1) * step_slices, block_rams_for(walks, 4 * bits, 1)},
            .ports = 1,
            .shared_block_rams = 0,
            .report_bits = 4.0 * bits + 1,
            .longest_turn = INFINITY};
}

Core own_core(unsigned bits, unsigned unroll, const Room& size) {
    const unsigned t = quotient(bits, unroll);
    return {.bits = bits,
            .unroll = unroll,
            .cycles = t,
            .walks = quotient(2 * bits, t) + 3 * quotient(bits, t) + 15,
            .size = size,
            .ports = 2,
            .shared_block_rams = 2 * block_rams_for(512, 4 * bits + 36, 1),
            .report_bits = 64.0 + 4 * static_cast<double>(round_up(bits, 64)),
            .longest_turn = 0x1p32};
}

std::vector<unsigned> useful_unrollings(unsigned bits) {
    std::vector<unsigned> all = {1};
    for (unsigned unroll = 2; unroll <= bits; ++unroll) {
        if (quotient(bits, unroll) < quotient(bits, unroll - 1)) {
            all.push_back(unroll);
        }
    }
    return all;
}

Layout layout_of(const Core& core, uint64_t cores, uint64_t rows) {
    const uint64_t tables = ceil_div(cores, uint64_t{core.ports} * core.cycles);
    const auto count = static_cast<double>(cores);
    const double shared =
        static_cast<double>(tables) * block_rams_of_tables(core, rows) + core.shared_block_rams;
    return {core, cores, tables, {count * core.size.slices, count * core.size.block_rams + shared}};
}

Layout fill(const Room& room, const Core& core, uint64_t rows) {
    const auto by_area = static_cast<uint64_t>(room.slices / core.size.slices);
    uint64_t fitting = 0;
    for (uint64_t stride = std::bit_floor(by_area); stride != 0; stride /= 2) {
        if (fitting + stride <= by_area &&
            layout_of(core, fitting + stride, rows).used.block_rams <= room.block_rams) {
            fitting += stride;
        }
    }
    Layout layout = fitting != 0 ? layout_of(core, fitting, rows) : Layout{core};
    layout.lacks_memory = fitting < by_area;
    return layout;
}

const Layout& best_of(const std::vector<Layout>& layouts) {
    return *std::ranges::max_element(layouts, {}, [](const Layout& layout) {
        return std::pair(layout.steps_per_cycle(), -layout.used.slices);
    });
}

double mean_steps(double order_bits, bool negates) {
    return std::sqrt(std::numbers::pi / (negates ? 4 : 2)) * std::exp2(order_bits / 2);
}

double devices_for(double steps, double steps_per_second, double days) {
    return std::ceil(steps / (steps_per_second * days * seconds_in_a_day));
}

Forecast forecast(const Layout& layout, const Assumptions& given) {
    const Core& core = layout.core;
    const double hertz = given.megahertz * 1e6;
    const double rate = hertz * layout.steps_per_cycle();
    const double share = std::exp2(-static_cast<double>(given.mark_bits));
    const double turn = std::min(passes_between_checks(static_cast<double>(given.rows)), core.longest_turn);
    const double steps = mean_steps(given.order_bits);
    const double devices = devices_for(steps, rate, given.days);
    const double point_bits = 4.0 * core.bits + 1;
    return {.steps_per_second = rate,
            .points_per_second = rate * share,
            .turn_passes = turn,
            .turn_seconds = turn * core.walks * core.cycles / hertz,
            .bits_per_second = rate * core.report_bits * (share + 1 / turn),
            .steps = steps,
            .unfinished_steps = devices * static_cast<double>(layout.cores) * core.walks / share,
            .devices = devices,
            .hardware_cost = devices * given.price,
            .energy_cost = steps / rate / 3600 * given.watts / 1000 * given.kwh_price,
            .point_bytes = steps * share * point_bits / 8};
}

}  // namespace lanewise::fpga
