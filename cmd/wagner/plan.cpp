// The verb that shows the chapter's estimates, or this tool's plan for a budget.
#include <cmath>

#include "analysis/wagner/chapter.hpp"
#include "analysis/wagner/collision.hpp"
#include "support/progress.hpp"
#include "support/report.hpp"
#include "wagner/hunt.hpp"

namespace lanewise::cli {
namespace {

void add_tradeoffs(Report& report) {
    report.text +=
        "FSB48 on the chapter's cluster (7.3, 7.5.3)\n"
        "  entries  clamped  bytes in L3  bytes in L2   storage    runs\n";
    for (const wagner::Tradeoff& row : wagner::chapter_tradeoffs()) {
        const bool has_two_phases = row.level3_bytes != 0;
        const auto bytes = [&](size_t count) { return has_two_phases ? std::to_string(count) : "positions"; };
        report.text += fmt::format("     2^{}  {:7}  {:>11}  {:>11}  {:5.0f} GB  {:6.2f}\n", row.list_bits,
                                   row.clamped_bits, bytes(row.level3_bytes), bytes(row.level2_bytes),
                                   row.storage / 0x1p30, row.runs);
        report.json["tradeoffs"].push_back({{"list_bits", row.list_bits},
                                            {"clamped_bits", row.clamped_bits},
                                            {"phases", has_two_phases ? 2 : 1},
                                            {"storage", static_cast<uint64_t>(row.storage)},
                                            {"runs", row.runs}});
    }
    const wagner::Hours hours = wagner::chapter_hours();
    report.text += fmt::format("\nIts hours with 2^37 entries (7.5.1): {} + {:.1f} * {} + {} = {:.0f}\n\n",
                               hours.once, hours.runs, hours.each_run, hours.positions, hours.total());
    report.json["hours"] = hours.total();
}

void add_scalings(Report& report) {
    report.text +=
        "All sizes (Table 7.1); * is Pollard's variant\n"
        "  FSB  lists  entries  bits  storage     time\n";
    for (const wagner::Scaling& row : wagner::chapter_scalings()) {
        const auto times = [&](auto exponent) { return fmt::format("{}*2^{}", row.entry_bytes, exponent); };
        std::string remark;
        if (row.time() != row.printed_time) {
            remark = fmt::format("  (its time is printed as {})", times(row.printed_time));
        } else if (row.printed_storage_halved) {
            remark = "  (its storage is printed as half of that)";
        }
        report.text += fmt::format("  {:3}  {:4}{}  {:>7}  {:4}  {:10}  {}{}\n", row.size, row.lists,
                                   row.is_pollard ? '*' : ' ', fmt::format("2^{}", row.list_bits),
                                   row.entry_bits, times(row.storage()), times(row.time()), remark);
        report.json["sizes"].push_back({{"size", row.size},
                                        {"pollard", row.is_pollard},
                                        {"lists", row.lists},
                                        {"list_bits", row.list_bits},
                                        {"entry_bits", row.entry_bits},
                                        {"entry_bytes", row.entry_bytes},
                                        {"storage_exponent", row.storage()},
                                        {"time_exponent", row.time()},
                                        {"printed_time_exponent", row.printed_time}});
    }
}

Report plan_for(const WagnerOptions& options) {
    const wagner::Collision problem(options.fsb_toy());
    const Company alone;
    wagner::Budget budget = budget_of(options, alone);
    budget.ranks = options.ranks.value_or(1);
    const auto choice = wagner::choose_plan(problem, budget);
    if (const auto* const needs = std::get_if<wagner::Needs>(&choice)) {
        throw Error(Fault::bad_input, refusal(*needs, budget));
    }
    const auto& plan = std::get<wagner::Plan>(choice);
    const wagner::Traits traits = problem.traits(plan.depth());
    const wagner::Forecast forecast = wagner::forecast(traits, plan);

    Report report = {{{"format", "lanewise-wagner-plan/1"},
                      {"toy", options.fsb_toy().block_bits()},
                      {"ranks", plan.ranks},
                      {"threads", plan.threads},
                      {"memory", static_cast<uint64_t>(std::ceil(forecast.memory))},
                      {"disk", static_cast<uint64_t>(std::ceil(forecast.disk))},
                      {"solutions", forecast.solutions},
                      {"runs", forecast.runs},
                      {"seconds", forecast.seconds}},
                     "level  entries  zero bits    parts  an entry\n"};
    const wagner::Levels levels = wagner::lay_out(traits, plan.cuts, wagner::Phase::first);
    for (size_t j = 0; j < levels.size(); ++j) {
        const wagner::Level& level = levels[j];
        const std::string form =
            level.form == wagner::Form::generated
                ? "is not stored"
                : fmt::format("has {} bytes of {}", level.stored_bytes,
                              level.form == wagner::Form::positions ? "positions" : "value and hints");
        report.text += fmt::format("{:5}  {:>7}  {:9}  {:7}  {}\n", j,
                                   fmt::format("2^{:.1f}", std::log2(forecast.lengths[j])), level.zero_bits,
                                   level.parts(), form);
        report.json["levels"].push_back({{"entries", forecast.lengths[j]},
                                         {"zero_bits", level.zero_bits},
                                         {"parts", level.parts()},
                                         {"entry_bytes", level.stored_bytes}});
    }
    report.text += fmt::format(
        "\nranks      {}\nthreads    {} each\nmemory     {} each\ndisk       {} each\n"
        "solutions  {:.3g} a run\nruns       {:.4g}\ntime       very roughly {}\n",
        plan.ranks, plan.threads, format_bytes(forecast.memory), format_bytes(forecast.disk),
        forecast.solutions, forecast.runs, format_duration(forecast.seconds));
    return report;
}

}  // namespace

void run_plan(const WagnerOptions& options) {
    Report report = {{{"format", "lanewise-wagner-chapter/1"}}, ""};
    if (options.toy) {
        report = plan_for(options);
    } else {
        add_tradeoffs(report);
        add_scalings(report);
    }
    report.print(options.json);
}

}  // namespace lanewise::cli
