// The verbs that use the simulations: solve, and designs, which lists them.
#include <cmath>

#include "analysis/fpga/host.hpp"
#include "base/fail.hpp"
#include "base/stopwatch.hpp"
#include "fpga/simulation.hpp"
#include "fpga/verbs.hpp"
#include "rho/options.hpp"
#include "rho/outcome.hpp"
#include "support/console.hpp"
#include "support/progress.hpp"

namespace lanewise::cli {
namespace {

/// From so many steps times bits squared on, a simulation takes more than an hour or so.
constexpr double long_run_effort = 0x1p41;

std::vector<BuiltDesign> some_designs() {
    std::vector<BuiltDesign> all = built_designs();
    if (all.empty()) {
        fail(Fault::bad_input,
             "this build has no simulation; install Verilator 5, and build with "
             "-DLANEWISE_VERILATOR=ON");
    }
    return all;
}

/// The one with that name, or else the narrowest that is wide enough.
BuiltDesign choose_design(const std::string& name, size_t bits, std::string_view what) {
    std::vector<BuiltDesign> all = some_designs();
    std::erase_if(all, [&](const BuiltDesign& one) { return !name.empty() && one.design.name() != name; });
    if (all.empty()) {
        fail(Fault::bad_input, "this build has no design '{}'; ecdlp-fpga designs lists them", name);
    }
    const auto wide =
        std::ranges::find_if(all, [&](const BuiltDesign& one) { return one.design.bits >= bits; });
    if (wide == all.end()) {
        fpga::Design wanted = all.back().design;
        wanted.bits = static_cast<unsigned>(bits);
        fail(Fault::bad_input,
             "{} has {} bits, but the {}core has {}; build one with -DLANEWISE_FPGA_DESIGNS={}", what, bits,
             name.empty() ? "widest " : "", all.back().design.bits, wanted.name());
    }
    return *wide;
}

struct Solving {
    const Voice& tool;
    InstanceFlags source = {};
    WalkFlags walk = {};
    std::string design = {};
    std::string seed = {};
    double most_seconds = INFINITY;
    std::optional<double> progress_seconds = {};
    std::optional<uint64_t> most_steps = {};

    void declare(Command verb);
    void run() const;
    [[nodiscard]] BuiltDesign design_for(const dlp::Instance& instance, const dlp::Solver& solver) const;
    [[nodiscard]] rho::Wishes wishes_for(const fpga::Design& chosen) const;
};

BuiltDesign Solving::design_for(const dlp::Instance& instance, const dlp::Solver& solver) const {
    const size_t field_bits = arith::bit_length(instance.group.p);
    size_t bits = field_bits;
    for (const dlp::Search& search : solver.outline()) {
        if (search.is_interval) {
            fail(Fault::bad_input, "the core cannot search an interval; leave that out, or use ecdlp-rho");
        }
        bits = std::max(bits, arith::bit_length(search.size));
    }
    return choose_design(design, bits, bits == field_bits ? "the field" : "the order");
}

rho::Wishes Solving::wishes_for(const fpga::Design& chosen) const {
    const rho::Wishes wishes = walk.wishes(seed);
    if (wishes.index_bits > chosen.index_bits) {
        fail(Fault::bad_input, "--table takes at most {} with the design {}", pow2(chosen.index_bits),
             chosen.name());
    }
    if (wishes.mark_bits > chosen.mark_bits) {
        fail(Fault::bad_input, "--distinguished-bits takes at most {} with the design {}", chosen.mark_bits,
             chosen.name());
    }
    return wishes;
}

void Solving::run() const {
    const dlp::Instance instance = source.instance();
    if (instance.group.is_binary || instance.group.genus() != 1) {
        fail(Fault::bad_input, "the core is for elliptic curves over prime fields; use ecdlp-rho");
    }
    // Factoring the order may take a minute, which would be a poor start to a refusal.
    if (!instance.interval) {
        (void)choose_design(design, arith::bit_length(instance.group.p), "the field");
    }
    dlp::Solver solver(instance);
    const BuiltDesign built = design_for(instance, solver);
    const std::unique_ptr<Simulation> simulation = built.simulate();
    fpga::Host host = {*simulation, built.design, wishes_for(built.design)};

    double steps = 0;
    for (const dlp::Search& search : solver.outline()) {
        steps += rho::expected_steps(search, host.plan_for(search, 1));
    }
    if (steps * std::pow(built.design.bits, 2) > long_run_effort) {
        tool.warn(
            fmt::format("this needs about 2^{:.1f} steps, and a simulation keeps no checkpoint; "
                        "ecdlp-rho is far faster",
                        std::log2(steps)));
    }

    const Stopwatch watch;
    Progress progress(tool.quiet);
    progress.log_every(progress_seconds);
    host.watch = [&](const rho::Status& status) {
        progress.show([&] { return describe(status, watch.seconds()); });
        return watch.seconds() < most_seconds && status.fresh_steps < most_steps.value_or(UINT64_MAX);
    };
    Outcome outcome(solver, std::ref(host));
    progress.erase();
    outcome.steps += host.tally.passes;
    outcome.announce(instance, tool.json,
                     {{"design", built.design.name()},
                      {"cycles", simulation->cycles()},
                      {"core_steps", host.tally.passes},
                      {"points", host.tally.points},
                      {"cycle_checks", host.tally.checks},
                      {"escapes", host.tally.escapes},
                      {"replaced", host.tally.replaced}});
    if (outcome.unfinished) {
        fail(Fault::undecided, "stopped after {}", describe(*outcome.unfinished));
    }
}

void Solving::declare(Command verb) {
    source.takes_binary_curves = false;
    source.declare(verb);
    verb.text("--design", "NAME", design, "Simulate this one, and not the narrowest that will do");
    verb.text("--seed", "HEX", seed, "Draw the tables and the starts from this");
    verb.number("--table", walk.table, pow2(fpga::min_index_bits), pow2(31),
                "Add one of N points in a step; a power of two");
    verb.number("--distinguished-bits", walk.numbers.mark_bits, 0, rho::max_mark_bits,
                "Report one point in 2^N");
    verb.number("--cycle-check", walk.numbers.check_interval, 1, UINT32_MAX,
                "Look for cycles after every N steps of a walk");
    walk.declare_memory(verb);
    verb.time_limit_flag(most_seconds);
    verb.progress_flag(progress_seconds);
    verb.number("--steps", most_steps, 1, UINT64_MAX, "Stop after about N steps");
}

void list_designs(bool json) {
    std::string text = json ? "" : "design              bits  unrolling  cores  cycles a step\n";
    for (const auto& [design, simulate] : some_designs()) {
        const size_t cycles = ceil_div(design.bits, design.unroll);
        text += json ? to_line({{"format", "lanewise-fpga-design/1"},
                                {"name", design.name()},
                                {"bits", design.bits},
                                {"unroll", design.unroll},
                                {"cores", design.cores},
                                {"table", pow2(design.index_bits)},
                                {"distinguished_bits", design.mark_bits},
                                {"cycles_per_step", cycles}})
                     : fmt::format("{:18}  {:4}  {:9}  {:5}  {:13}\n", design.name(), design.bits,
                                   design.unroll, design.cores, cycles);
    }
    print(text);
}

}  // namespace

void declare_fpga_solve(Command tool, Voice& common) {
    const auto solving = std::make_shared<Solving>(Solving{common});
    Command verb = tool.verb("solve", "Find k with target = k * generator, on the simulated cores");
    verb.examples("  ecdlp-fpga solve instance.json\n  ecdlp-rho make --bits 32 | ecdlp-fpga solve --json");
    common.declare_voice(verb);
    verb.output_flags();
    solving->declare(verb);
    verb.action([solving] { solving->run(); });
}

void declare_fpga_designs(Command tool, Voice& common) {
    Command verb = tool.verb("designs", "List the designs that this build can simulate");
    verb.examples("  ecdlp-fpga designs");
    common.declare_voice(verb);
    verb.output_flags();
    verb.action([&common] { list_designs(common.json); });
}

}  // namespace lanewise::cli
