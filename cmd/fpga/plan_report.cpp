#include "fpga/plan_report.hpp"

#include <fmt/core.h>

#include "support/progress.hpp"

namespace lanewise::cli {

void add_layouts(Report& report, const std::vector<fpga::Layout>& layouts, const fpga::Layout& best) {
    report.text +=
        "  unrolling  cycles  walks  slices each  cores  tables  block RAMs  steps a cycle  limit\n";
    for (const fpga::Layout& layout : layouts) {
        const fpga::Core& core = layout.core;
        const char* const limit = layout.lacks_memory ? "memory" : "area";
        report.text +=
            fmt::format("{} {:9}  {:6}  {:5}  {:11.0f}  {:5}  {:6}  {:10}  {:13.3f}  {}\n",
                        &layout == &best ? '*' : ' ', core.unroll, core.cycles, core.walks, core.size.slices,
                        layout.cores, layout.tables, layout.used.block_rams, layout.steps_per_cycle(), limit);
        report.json["layouts"].push_back({{"unroll", core.unroll},
                                          {"cycles_per_step", core.cycles},
                                          {"walks_per_core", core.walks},
                                          {"slices_per_core", core.size.slices},
                                          {"cores", layout.cores},
                                          {"tables", layout.tables},
                                          {"slices", layout.used.slices},
                                          {"block_rams", layout.used.block_rams},
                                          {"steps_per_cycle", layout.steps_per_cycle()},
                                          {"limit", limit}});
    }
    report.json["best"] = report.json["layouts"][static_cast<size_t>(&best - layouts.data())];
}

void add_inputs(Report& report, const fpga::Room& room, const fpga::Assumptions& given, const Report& area) {
    report.text += fmt::format(
        "\nInputs, not results: nothing here was placed, routed or run on a board\n"
        "  clock rate  {} MHz\n  power       {} W\n  price       ${} a device, ${} a kWh\n"
        "  room        {} slices, {} block RAMs; only the cores' slices are counted\n  area        {}\n"
        "  search      an order of 2^{:.2f} in {} days; tables of {} rows; one point in 2^{} distinguished\n",
        given.megahertz, given.watts, given.price, given.kwh_price, room.slices, room.block_rams, area.text,
        given.order_bits, given.days, given.rows, given.mark_bits);
    report.json["inputs"] = {
        {"megahertz", given.megahertz},         {"watts", given.watts},  {"price", given.price},
        {"kwh_price", given.kwh_price},         {"slices", room.slices}, {"block_rams", room.block_rams},
        {"order_bits", given.order_bits},       {"days", given.days},    {"table", given.rows},
        {"distinguished_bits", given.mark_bits}};
    report.json["inputs"].update(area.json);
}

void add_forecast(Report& report, const fpga::Forecast& found) {
    report.text += fmt::format(
        "\nWhat follows for the row with the star\n"
        "  a device    {:.4g} M steps/s, {:.3g} points/s, {:.3g} kbit/s to the host\n"
        "  a turn      {:.4g} steps of a walk between two looks for cycles, in {:.3g} s\n"
        "  the search  {:.4g} steps on {:.7g} devices, with {} of points\n"
        "  its cost    ${:.4g} M for devices, ${:.3g} M for electricity\n"
        "\nA current GPU may take several times as many steps. On a machine with one, ecdlp-rho estimate\n"
        "--backend cuda measures that.\n",
        found.steps_per_second / 1e6, found.points_per_second, found.bits_per_second / 1e3, found.turn_passes,
        found.turn_seconds, found.steps, found.devices,
        found.point_bytes < 0x1p70 ? format_bytes(found.point_bytes)
                                   : fmt::format("{:.2g} bytes", found.point_bytes),
        found.hardware_cost / 1e6, found.energy_cost / 1e6);
    report.json["forecast"] = {{"steps_per_second", found.steps_per_second},
                               {"points_per_second", found.points_per_second},
                               {"bits_per_second", found.bits_per_second},
                               {"turn_steps", found.turn_passes},
                               {"turn_seconds", found.turn_seconds},
                               {"steps", found.steps},
                               {"devices", found.devices},
                               {"point_bytes", found.point_bytes},
                               {"hardware_cost", found.hardware_cost},
                               {"energy_cost", found.energy_cost}};
}

}  // namespace lanewise::cli
