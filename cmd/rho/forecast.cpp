#include "rho/forecast.hpp"

#include <fmt/core.h>

#include <cmath>

#include "analysis/rho/chapter.hpp"
#include "support/console.hpp"
#include "support/json.hpp"
#include "support/progress.hpp"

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

Cost cost_here(const chapter::Curve& curve, const rho::Wishes& wishes, const rho::Workers& one, double time) {
    const auto forecast = [&](const rho::Wishes& given) {
        return Forecast(curve.full, rho::make_plan(curve.full, given, one.force), given, one, time);
    };
    const Forecast plain = forecast({.automorphisms = 1, .index_bits = chapter::plain_index_bits});
    const Forecast full = forecast(wishes);
    const double ideal = std::sqrt(std::numbers::pi * curve.full.size.get_d() / (2 * curve.automorphisms));
    return {plain.speed.ticks_per_step, full.speed.ticks_per_step, ideal / full.steps,
            full.seconds() / seconds_in_a_year};
}

}  // namespace

Forecast::Forecast(const dlp::Search& search, const rho::Plan& chosen, const rho::Wishes& wishes,
                   const rho::Workers& workers, double time)
    : plan(chosen),
      pace(rho::make_pace(search, plan, wishes, workers.force)),
      steps(rho::expected_steps(search, plan, static_cast<double>(pace.herds * pace.walks))) {
    const rho::Campaign campaign(search, plan);
    if (plan.is_frobenius() && !workers.maker) {
        arithmetic = rho::faster_arithmetic(campaign, pace.walks);
    }
    speed =
        rho::measure_speed(campaign, pace, arithmetic ? rho::cpu_engines(*arithmetic) : workers.maker, time);
}

void print_chapter_costs(const RhoTool& tool, const rho::Wishes& wishes, double time) {
    const rho::Workers one = tool.cuda ? tool.workers(1) : rho::Workers{};
    const auto curves = chapter::curves();
    std::vector<std::pair<Cost, Cost>> costs;
    const std::string head = "curve         m  without   with  fruitful  speed-up  core years  security\n";
    std::string there = "From the chapter's cycles a step, by its formulas:\n" + head;
    std::string here = "\nFrom the cycles a step on one core of this machine:\n" + head;
    for (const chapter::Curve& curve : curves) {
        const auto& [theirs, ours] =
            costs.emplace_back(cost_in_chapter(curve), cost_here(curve, wishes, one, time));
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

}  // namespace lanewise::cli
