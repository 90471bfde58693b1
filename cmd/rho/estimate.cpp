#include <cmath>

#include "analysis/dlp/solve.hpp"
#include "analysis/rho/chapter.hpp"
#include "analysis/rho/measure.hpp"
#include "analysis/rho/point_store.hpp"
#include "base/fail.hpp"
#include "base/threads.hpp"
#include "rho/options.hpp"
#include "support/console.hpp"
#include "support/json.hpp"
#include "support/progress.hpp"
#include "support/values.hpp"

namespace lanewise::cli {
namespace {

namespace chapter = rho::chapter;

/// A row of table 4.4.
struct Cost {
    double plain_cycles;
    double cycles;
    double fruitful;
    double years;

    /// As a share of the root of the number of automorphisms.
    [[nodiscard]] double speed_up() const { return plain_cycles / cycles * fruitful; }

    [[nodiscard]] double security(const Cost& p256) const { return 128 + std::log2(years / p256.years); }

    [[nodiscard]] nlohmann::ordered_json to_json(const Cost& p256) const {
        return {{"plain_cycles", plain_cycles}, {"cycles", cycles},    {"fruitful", fruitful},
                {"speed_up", speed_up()},       {"core_years", years}, {"security_bits", security(p256)}};
    }

    [[nodiscard]] std::string to_row(const chapter::Curve& curve, const Cost& p256) const {
        return fmt::format("{:<12}{:>3}{:>9.0f}{:>7.0f}{:>10.4f}{:>10.3f}{:>12.3e}{:>10.1f}\n", curve.name,
                           curve.automorphisms, plain_cycles, cycles, fruitful, speed_up(), years,
                           security(p256));
    }
};

Cost cost_in_chapter(const chapter::Curve& curve) {
    const double fruitful = chapter::fruitful_share(curve);
    const double steps =
        chapter::steps(curve.full.size.get_d(), curve.automorphisms, pow2(chapter::index_bits), 0, 0);
    return {curve.plain_cycles, curve.cycles, fruitful,
            steps * curve.cycles / fruitful / chapter::hertz / seconds_in_a_year};
}

struct Forecast {
    rho::Plan plan;
    rho::Pace pace;
    double steps;
    rho::Speed speed;

    Forecast(const dlp::Search& search, const rho::Wishes& wishes, const rho::Workers& workers,
             double seconds)
        : plan(rho::make_plan(search, wishes, workers.force)),
          pace(rho::make_pace(search, plan, wishes, workers.force)),
          steps(rho::expected_steps(search, plan, static_cast<double>(pace.herds * pace.walks))),
          speed(rho::measure_speed(rho::Campaign(search, plan), pace, workers.maker, seconds)) {}

    [[nodiscard]] double seconds() const { return steps / speed.steps_per_second; }
    [[nodiscard]] double points() const { return steps / static_cast<double>(plan.trail_steps()); }
};

struct Estimating {
    const RhoTool& tool;
    InstanceFlags source = {};
    WalkFlags walk = {};
    std::string seconds = "0.3";
    bool for_chapter = false;

    [[nodiscard]] Cost cost_here(const chapter::Curve& curve) const {
        const rho::Workers one = tool.cuda ? tool.workers(1) : rho::Workers{};
        const double time = parse_seconds(seconds, "--seconds");
        const Forecast plain(curve.full, {.automorphisms = 1, .index_bits = chapter::plain_index_bits}, one,
                             time);
        const Forecast full(curve.full, walk.wishes(tool), one, time);
        const double ideal =
            std::sqrt(std::numbers::pi * curve.full.size.get_d() / (2 * curve.automorphisms));
        return {plain.speed.ticks_per_step, full.speed.ticks_per_step, ideal / full.steps,
                full.seconds() / seconds_in_a_year};
    }

    void run_chapter() const {
        const auto curves = chapter::curves();
        std::vector<std::pair<Cost, Cost>> costs;
        const std::string head =
            "curve         m  without   with  fruitful  speed-up  core years  security\n";
        std::string there = "From the chapter's cycles a step, by its formulas:\n" + head;
        std::string here = "\nFrom the cycles a step on one core of this machine:\n" + head;
        for (const chapter::Curve& curve : curves) {
            const auto& [theirs, ours] = costs.emplace_back(cost_in_chapter(curve), cost_here(curve));
            there += theirs.to_row(curve, costs[0].first);
            here += ours.to_row(curve, costs[0].second);
            if (tool.json) {
                print(to_line({{"format", "lanewise-rho-cost/1"},
                               {"curve", curve.name},
                               {"automorphisms", curve.automorphisms},
                               {"chapter", theirs.to_json(costs[0].first)},
                               {"here", ours.to_json(costs[0].second)}}));
            }
        }
        if (!tool.json) {
            print(there + here);
        }
    }

    void run_instance() const {
        const rho::Wishes wishes = walk.wishes(tool);
        const double time = parse_seconds(seconds, "--seconds");
        const rho::Workers workers = tool.workers(available_cpus());
        nlohmann::ordered_json searches = nlohmann::ordered_json::array();
        std::string text;
        std::map<arith::Integer, Forecast> forecasts;
        double total_steps = 0;
        double total_seconds = 0;
        for (const dlp::Search& search : dlp::Solver(source.group()).outline()) {
            const Forecast& f =
                forecasts.try_emplace(search.size, search, wishes, workers, time).first->second;
            const double bytes = f.points() * rho::PointStore::point_bytes;
            total_steps += f.steps;
            total_seconds += f.seconds();
            searches.push_back({{"method", search.is_interval ? "kangaroos" : "rho"},
                                {"size", arith::to_hex(search.size)},
                                {"automorphisms", f.plan.automorphisms},
                                {"table", f.plan.indices()},
                                {"distinguished_bits", f.plan.mark_bits},
                                {"threads", f.pace.herds},
                                {"walks", f.pace.walks},
                                {"steps", f.steps},
                                {"steps_per_second", f.speed.steps_per_second},
                                {"cycles_per_step", f.speed.ticks_per_step},
                                {"points", f.points()},
                                {"bytes", bytes},
                                {"seconds", f.seconds()}});
            text += fmt::format(
                "{} of {:.1f} bits, with {} automorphisms:\n"
                "  steps    2^{:.1f}, or {:.3g}\n"
                "  speed    {:.3g} steps a second; {} x {} walks, {:.1f} cycles a step\n"
                "  points   {:.3g}, one in 2^{} steps; up to {}\n",
                search.is_interval ? "Kangaroos in an interval" : "Rho in a group",
                arith::log_two(search.size), f.plan.automorphisms, std::log2(f.steps), f.steps,
                f.speed.steps_per_second, f.pace.herds, f.pace.walks, f.speed.ticks_per_step, f.points(),
                f.plan.mark_bits, format_bytes(bytes));
        }
        text += text.empty() ? "It needs no walk, and takes moments.\n"
                             : fmt::format("The mean time is {}. One run in 23 takes more than twice that.\n",
                                           format_duration(total_seconds));
        print(tool.json ? to_line({{"format", "lanewise-rho-estimate/1"},
                                   {"steps", total_steps},
                                   {"seconds", total_seconds},
                                   {"searches", searches}})
                        : text);
    }
};

}  // namespace

void declare_estimate(Command tool, RhoTool& common) {
    const auto job = std::make_shared<Estimating>(Estimating{common});
    Command verb =
        common.verb(tool, "estimate", "Predict the steps, time and memory of a run on this machine",
                    "  ecdlp-rho estimate instance.json\n"
                    "  ecdlp-rho estimate --curve secp112r1\n"
                    "  ecdlp-rho estimate --chapter");
    job->source.declare_or_chapter(verb, job->for_chapter,
                                   "Instead, table 4.4 of Miele's thesis, there and here");
    job->walk.declare(verb);
    verb.text("--seconds", "SECONDS", job->seconds, "Time each walk for so long, and not 0.3");
    verb.action([job] { job->for_chapter ? job->run_chapter() : job->run_instance(); });
}

}  // namespace lanewise::cli
