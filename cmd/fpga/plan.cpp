// The verb that fills a device with cores, and says what a search would cost.
#include <cmath>

#include "analysis/dlp/instance.hpp"
#include "analysis/fpga/chapter.hpp"
#include "analysis/fpga/host.hpp"
#include "base/fail.hpp"
#include "fpga/cells.hpp"
#include "fpga/chapter.hpp"
#include "fpga/plan_report.hpp"
#include "fpga/verbs.hpp"
#include "io/input_file.hpp"
#include "rho/options.hpp"
#include "support/output.hpp"
#include "support/values.hpp"

namespace lanewise::cli {
namespace {

namespace chapter = fpga::chapter;

/// Beyond that, the steps of a search would not fit a double.
constexpr unsigned most_bits = 1024;

/// The chapter's slices are those of a vendor's tools, and no placer fills every slice.
constexpr double usual_packing = 0.75;

/// A flag with a fraction, which is the chapter's value unless it is given.
struct Input {
    std::string flag;
    double least;
    double most;
    std::string text = {};

    Option declare(Command verb, const std::string& help) { return verb.text(flag, "X", text, help); }

    [[nodiscard]] double value_or(double otherwise) const {
        return text.empty() ? otherwise : parse_real(text, flag, least, most);
    }
};

struct Planning {
    const Voice& tool;
    bool for_chapter = false;
    std::vector<std::string> cell_files = {};
    std::optional<uint64_t> bits = {}, unroll = {}, slices = {}, block_rams = {}, rows = {}, mark_bits = {};
    std::string order = {};
    Input first_slices = {"--core-slices", 1, 1e9};
    Input step_slices = {"--step-slices", 0, 1e9};
    Input packing = {"--packing", 0.01, 1};
    Input megahertz = {"--mhz", 0.001, 1e6};
    Input watts = {"--watts", 0, 1e9};
    Input price = {"--price", 0, 1e12};
    Input kwh_price = {"--kwh-price", 0, 1e6};
    Input days = {"--days", 1e-6, 1e12};

    void declare(Command verb);
    [[nodiscard]] Report plan() const;
    [[nodiscard]] Report area(unsigned k) const;
    void doubt(const fpga::Forecast& found, const fpga::Assumptions& given) const;
    [[nodiscard]] std::pair<double, double> chapter_slices(unsigned k) const;
    [[nodiscard]] std::vector<fpga::Core> chapter_cores() const;
    [[nodiscard]] std::vector<fpga::Core> synthesized_cores() const;
    [[nodiscard]] fpga::Core core_of(const Synthesis& synthesis) const;
    [[nodiscard]] fpga::Assumptions assumptions(unsigned field_bits) const;
};

/// The chapter gives areas for 131 bits only. For other fields they are taken to be in proportion.
std::pair<double, double> Planning::chapter_slices(unsigned k) const {
    const double scale = static_cast<double>(k) / chapter::bits;
    return {first_slices.value_or(std::ceil(chapter::first_slices * scale)),
            step_slices.value_or(std::ceil(chapter::step_slices * scale))};
}

std::vector<fpga::Core> Planning::chapter_cores() const {
    const auto k = static_cast<unsigned>(bits.value_or(chapter::bits));
    if (unroll > k) {
        fail(Fault::bad_input, "--unroll takes at most the {} bits of the field", k);
    }
    const auto [first, step] = chapter_slices(k);
    std::vector<fpga::Core> cores;
    for (const unsigned u :
         unroll ? std::vector{static_cast<unsigned>(*unroll)} : fpga::useful_unrollings(k)) {
        cores.push_back(fpga::chapter_core(k, u, first, step));
    }
    return cores;
}

fpga::Core Planning::core_of(const Synthesis& synthesis) const {
    if (!synthesis.unroll && !(bits && unroll && unroll <= bits)) {
        fail(Fault::bad_input,
             "{}: Yosys does not record the parameters; give --bits, and --unroll up to that",
             synthesis.place);
    }
    return fpga::own_core(synthesis.bits.value_or(bits.value_or(0)),
                          synthesis.unroll.value_or(unroll.value_or(0)),
                          synthesis.cells.size(packing.value_or(usual_packing)));
}

std::vector<fpga::Core> Planning::synthesized_cores() const {
    refuse_sharing_stdin(cell_files);
    std::vector<fpga::Core> cores;
    for (const std::string& path : cell_files) {
        io::InputFile file(path);
        for (const Synthesis& synthesis :
             read_syntheses(file.read_all(max_json_bytes, "a file of cells"), file.name())) {
            const fpga::Core core = core_of(synthesis);
            if (core.bits != bits.value_or(core.bits) || core.unroll != unroll.value_or(core.unroll)) {
                continue;
            }
            if (core.bits > most_bits) {
                fail(Fault::bad_input, "{}: the model takes fields of up to {} bits", synthesis.place,
                     most_bits);
            }
            if (!cores.empty() && core.bits != cores[0].bits) {
                fail(Fault::bad_input, "{}: there are cores of {} and of {} bits; choose with --bits",
                     synthesis.place, cores[0].bits, core.bits);
            }
            cores.push_back(core);
        }
    }
    if (cores.empty()) {
        fail(Fault::bad_input, "none of the counted cores has that --bits and --unroll");
    }
    std::ranges::stable_sort(cores, {}, &fpga::Core::unroll);
    return cores;
}

fpga::Assumptions Planning::assumptions(unsigned field_bits) const {
    const fpga::Assumptions usual = chapter::assumptions();
    double order_bits = field_bits == chapter::bits ? usual.order_bits : field_bits;
    if (!order.empty()) {
        const arith::Integer n = read_integer(order, "--order");
        if (n < 2 || arith::bit_length(n) > field_bits) {
            fail(Fault::bad_input, "--order takes a number from 2 that has at most the core's {} bits",
                 field_bits);
        }
        order_bits = arith::log_two(n);
    }
    // In a small group, the chapter's trails would be longer than the search.
    const auto usual_marks =
        std::min(usual.mark_bits, static_cast<uint64_t>(std::max(order_bits / 2 - 20, 0.0)));
    return {.order_bits = order_bits,
            .rows = pow2(table_bits(rows.value_or(usual.rows))),
            .mark_bits = mark_bits.value_or(usual_marks),
            .days = days.value_or(usual.days),
            .megahertz = megahertz.value_or(usual.megahertz),
            .watts = watts.value_or(usual.watts),
            .price = price.value_or(usual.price),
            .kwh_price = kwh_price.value_or(usual.kwh_price)};
}

Report Planning::plan() const {
    const bool is_own = !cell_files.empty();
    const std::vector<fpga::Core> cores = is_own ? synthesized_cores() : chapter_cores();
    const unsigned k = cores[0].bits;
    const fpga::Assumptions given = assumptions(k);
    const fpga::Room room = {slices ? static_cast<double>(*slices) : chapter::room.slices,
                             block_rams ? static_cast<double>(*block_rams) : chapter::room.block_rams};
    std::vector<fpga::Layout> layouts;
    std::ranges::transform(cores, std::back_inserter(layouts),
                           [&](const fpga::Core& core) { return fpga::fill(room, core, given.rows); });
    const fpga::Layout& best = fpga::best_of(layouts);
    if (best.cores == 0) {
        const fpga::Room least = fpga::layout_of(cores[0], 1, given.rows).used;
        fail(Fault::rejected,
             "no core fits; the least unrolled needs {} slices, and {} block RAMs with --table {}",
             least.slices, least.block_rams, given.rows);
    }
    if (is_own && ceil_log2(given.rows) + given.mark_bits > k) {
        fail(Fault::bad_input,
             "the core's {} bits cannot hold both the index of --table and --distinguished-bits", k);
    }
    Report report = {
        {{"format", "lanewise-fpga-plan/1"}, {"core", is_own ? "lanewise" : "chapter"}, {"bits", k}},
        fmt::format("{} for {} bits\n", is_own ? "The core of lanewise" : "The chapter's core", k)};
    const fpga::Forecast found = fpga::forecast(best, given);
    add_layouts(report, layouts, best);
    add_inputs(report, room, given, area(k));
    add_forecast(report, found);
    doubt(found, given);
    return report;
}

Report Planning::area(unsigned k) const {
    if (!cell_files.empty()) {
        const double share = packing.value_or(usual_packing);
        return {{{"packing", share}},
                fmt::format("Yosys's cells fill {:g}% of a core's slices", 100 * share)};
    }
    const auto [first, step] = chapter_slices(k);
    const bool is_scaled = k != chapter::bits && (first_slices.text.empty() || step_slices.text.empty());
    return {{{"core_slices", first}, {"step_slices", step}},
            fmt::format("{} slices, and {} for each step of unrolling{}", first, step,
                        is_scaled ? "; scaled from 131 bits" : "")};
}

void Planning::doubt(const fpga::Forecast& found, const fpga::Assumptions& given) const {
    if (found.unfinished_steps > found.steps / 10) {
        tool.warn(
            fmt::format("the forecast leaves out {:.2g} steps in trails that have not ended; lower "
                        "--distinguished-bits, or raise --days",
                        found.unfinished_steps));
    }
    if (found.bits_per_second > 64e6 * given.megahertz) {
        tool.warn(
            "the cores would report more than a stream of 64 bits can carry; raise --distinguished-bits");
    }
}

void Planning::declare(Command verb) {
    Option tables = verb.flag("--chapter", for_chapter, "Recompute the chapter's tables, and plan nothing");
    const Option cells =
        verb.list("--cells", "FILE", cell_files, "Plan for our core, with these counts from Yosys");
    for (const Option other :
         {cells,
          packing.declare(verb, "The share of a slice that those cells can fill, and not 0.75").needs(cells),
          first_slices.declare(verb, "The slices of the chapter's core, if it is not unrolled")
              .excludes({cells}),
          step_slices.declare(verb, "Those of each step of unrolling").excludes({cells}),
          verb.number("--bits", bits, 32, most_bits, "The size of the field, and not 131"),
          verb.number("--unroll", unroll, 1, most_bits, "Take this unrolling, and not the best"),
          verb.number("--slices", slices, 1, 1'000'000'000, "Those that may be used, and not 287076"),
          verb.number("--block-rams", block_rams, 1, 1'000'000'000, "Those of 36 Kbit, and not 1188"),
          verb.number("--table", rows, pow2(fpga::min_index_bits), pow2(31),
                      "The rows of a table, and not 16384"),
          verb.number("--distinguished-bits", mark_bits, 0, most_bits / 2, "Report one point in 2^N"),
          verb.text("--order", "N", order, "That of the group, and not ECCp-131's or 2^bits"),
          days.declare(verb, "The time for the search, and not 365"),
          megahertz.declare(verb, "Assume this clock rate, and not 192"),
          watts.declare(verb, "Assume this power for a device, and not 26.9"),
          price.declare(verb, "Assume this price for a device, and not 17400"),
          kwh_price.declare(verb, "Assume this price for electricity, and not 0.21")}) {
        tables.excludes({other});
    }
}

}  // namespace

void declare_fpga_plan(Command tool, Voice& common) {
    const auto planning = std::make_shared<Planning>(Planning{common});
    Command verb = tool.verb("plan", "Find the best unrolling for a device, and the cost of a search");
    verb.examples(
        "  ecdlp-fpga plan --unroll 15\n"
        "  ecdlp-fpga plan --cells hdl/cells-131.jsonl --mhz 150");
    common.declare_voice(verb);
    verb.output_flags();
    planning->declare(verb);
    verb.action([planning] {
        (planning->for_chapter ? fpga_chapter_report() : planning->plan()).print(planning->tool.json);
    });
}

}  // namespace lanewise::cli
