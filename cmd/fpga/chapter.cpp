#include "fpga/chapter.hpp"

#include <fmt/core.h>

#include "analysis/fpga/chapter.hpp"

namespace lanewise::cli {
namespace {

using Json = nlohmann::ordered_json;

void add_machines(Report& report) {
    const fpga::Assumptions given = fpga::chapter::assumptions();
    const double steps = fpga::mean_steps(given.order_bits);
    report.json["steps"] = steps;
    report.text += fmt::format(
        "Table 5.3: ECCp-131, {:.4g} steps, in a year. Prices and rates are the chapter's inputs.\n"
        "  device               price    steps/s  devices       cost  printed\n",
        steps);
    for (const auto& [name, rate, price, printed] : fpga::chapter::machines()) {
        const double devices = fpga::devices_for(steps, rate, given.days);
        const bool has_price = price != 0;
        const auto if_priced = [&](auto value) { return has_price ? Json(value) : Json(); };
        report.text += fmt::format("  {:16}  {:>8}  {:7.1f} M  {:7}", name,
                                   has_price ? fmt::format("${}", price) : "", rate / 1e6, devices);
        report.text += has_price
                           ? fmt::format("  {:>9}  {:>7}\n", fmt::format("${:.1f} M", devices * price / 1e6),
                                         fmt::format("${} M", printed))
                           : "\n";
        report.json["machines"].push_back({{"name", name},
                                           {"price", if_priced(price)},
                                           {"steps_per_second", rate},
                                           {"devices", static_cast<uint64_t>(devices)},
                                           {"cost", if_priced(devices * price)},
                                           {"printed_cost", if_priced(printed * 1e6)}});
    }
}

void add_rivals(Report& report) {
    report.text +=
        "\nTables 5.4 and 5.5: one device. The first prints a tenth of the years, and the second prints "
        "seconds.\n"
        "  design                   cores  cycles  MHz     years  printed  gain\n";
    double earlier_years = 0;
    for (const fpga::chapter::Rival& rival : fpga::chapter::rivals()) {
        earlier_years = rival.negates ? earlier_years : rival.years();
        const double gain = earlier_years / rival.years();
        report.text +=
            fmt::format("  {:23}  {:5}  {:6}  {:3}  {:8.3g}  {:7.3g}  {:4.2f}\n", rival.name, rival.cores,
                        rival.cycles, rival.megahertz, rival.years(), rival.printed_years, gain);
        report.json["comparisons"].push_back({{"name", rival.name},
                                              {"cores", rival.cores},
                                              {"cycles_per_step", rival.cycles},
                                              {"megahertz", rival.megahertz},
                                              {"years", rival.years()},
                                              {"printed_years", rival.printed_years},
                                              {"gain", gain}});
    }
}

}  // namespace

Report fpga_chapter_report() {
    Report report = {{{"format", "lanewise-fpga-chapter/1"}}, ""};
    add_machines(report);
    add_rivals(report);
    return report;
}

}  // namespace lanewise::cli
