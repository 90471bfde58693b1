#include <cmath>

#include "base/fail.hpp"
#include "base/threads.hpp"
#include "rho/forecast.hpp"
#include "rho/outcome.hpp"
#include "rho/point_files.hpp"
#include "support/console.hpp"
#include "support/json.hpp"
#include "support/progress.hpp"
#include "support/values.hpp"

namespace lanewise::cli {
namespace {

/// A search that is still to be solved, and what files have of it.
struct Task {
    dlp::Search search;
    std::optional<rho::Plan> plan = {};
    uint64_t steps_done = 0;
};

struct Prospect {
    const Task& task;
    const Forecast& whole;
    std::string_view engine;

    [[nodiscard]] double steps() const { return rho::Status{whole.steps, task.steps_done}.steps_left(); }
    [[nodiscard]] double seconds() const { return steps() / whole.speed.steps_per_second; }
    [[nodiscard]] double bytes() const { return whole.points() * rho::PointStore::point_bytes; }

    [[nodiscard]] nlohmann::ordered_json to_json() const {
        nlohmann::ordered_json all = {{"method", task.search.is_interval ? "kangaroos" : "rho"},
                                      {"size", arith::to_hex(task.search.size)},
                                      {"automorphisms", whole.plan.automorphisms},
                                      {"table", whole.plan.indices()},
                                      {"distinguished_bits", whole.plan.trail_bits()},
                                      {"threads", whole.pace.herds},
                                      {"walks", whole.pace.walks},
                                      {"steps_done", task.steps_done},
                                      {"steps", steps()},
                                      {"steps_per_second", whole.speed.steps_per_second},
                                      {"cycles_per_step", whole.speed.ticks_per_step},
                                      {"points", whole.points()},
                                      {"bytes", bytes()},
                                      {"seconds", seconds()}};
        if (whole.plan.is_frobenius()) {
            all.update({{"cutoff", whole.plan.cutoff}, {"engine", engine}});
        }
        return all;
    }

    [[nodiscard]] std::string to_text() const {
        const auto done = static_cast<double>(task.steps_done);
        const bool is_frobenius = whole.plan.is_frobenius();
        return fmt::format(
            "{} of {:.1f} bits, with {} automorphisms:\n"
            "  steps    2^{:.1f}, or {:.3g}{}\n"
            "  speed    {:.3g} steps a second; {} x {} walks, {:.1f} cycles a step{}\n"
            "  points   {:.3g}, one in 2^{:.4g} steps{}; up to {}\n",
            task.search.is_interval ? "Kangaroos in an interval" : "Rho in a group",
            arith::log_two(task.search.size), whole.plan.automorphisms, std::log2(steps()), steps(),
            done == 0 ? "" : fmt::format(", after the {:.3g} that are done", done),
            whole.speed.steps_per_second, whole.pace.herds, whole.pace.walks, whole.speed.ticks_per_step,
            is_frobenius ? fmt::format(", {}", engine) : "", whole.points(),
            std::log2(whole.plan.trail_steps()),
            is_frobenius ? fmt::format(", by the cutoff {}", whole.plan.cutoff) : "", format_bytes(bytes()));
    }
};

struct Estimating {
    const RhoTool& tool;
    InstanceFlags source = {};
    WalkFlags walk = {};
    PointFiles points = {};
    std::string seconds = "0.3";
    bool as_job = false;
    bool for_chapter = false;

    [[nodiscard]] std::vector<Task> tasks(uint64_t memory) const {
        const dlp::Instance instance = points.paths.empty() ? source.group() : source.instance();
        dlp::Solver solver(instance);
        std::vector<Task> all;
        for (const dlp::Search& search : solver.outline()) {
            all.push_back({search});
        }
        if (points.paths.empty()) {
            return all;
        }
        rho::Merger merger(instance, points.paths, memory, nullptr);
        points.review(merger, tool);
        const Outcome outcome(solver, [&](const dlp::Search& search) {
            all.erase(all.begin(),
                      std::ranges::find(all, search.size, [](const Task& t) { return t.search.size; }));
            if (all.front().plan = merger.plan_of(search); !merger.knows(search)) {
                throw rho::Interruption{};
            }
            std::optional<arith::Integer> k = merger(search);
            all.erase(all.begin());
            return k;
        });
        if (!outcome.unfinished) {
            return {};
        }
        all.front().steps_done = outcome.unfinished->steps;
        return all;
    }

    [[nodiscard]] std::string_view engine_of(const Forecast& forecast) const {
        if (!forecast.arithmetic) {
            return tool.cuda ? "cuda" : std::string_view(walk.engine);
        }
        return forecast.arithmetic == rho::Arithmetic::carryless ? "carryless" : "bitsliced";
    }

    [[nodiscard]] std::string summary(std::optional<double> walking_seconds) const {
        if (!walking_seconds) {
            return points.paths.empty() ? "It needs no walk, and takes moments.\n"
                                        : "The files settle it, and merge writes the result.\n";
        }
        return fmt::format("The mean time is {}.{}\n", format_duration(*walking_seconds),
                           points.paths.empty() ? " One run in 23 takes more than twice that." : "");
    }

    void run() {
        points.take_instance(source);
        const rho::Wishes wishes = walk.wishes(tool.seed);
        const double time = parse_seconds(seconds, "--seconds");
        if (for_chapter) {
            print_chapter_costs(tool, wishes, time);
            return;
        }
        const rho::Workers workers = walk.workers(tool, available_cpus());
        const bool is_job = as_job || !points.paths.empty();
        nlohmann::ordered_json searches = nlohmann::ordered_json::array();
        std::string text;
        std::map<arith::Integer, Forecast> forecasts;
        double total_steps = 0;
        double total_seconds = 0;
        for (const Task& task : tasks(wishes.memory)) {
            const rho::Plan plan = task.plan.value_or(
                rho::make_plan(task.search, wishes, is_job ? std::nullopt : std::optional(workers.force)));
            walk.check(task.search, plan);
            if (task.plan && !rho::honours(plan, task.search, wishes)) {
                fail(Fault::bad_input, "the files have other settings, {}; leave yours out", plan.flags());
            }
            const Forecast& whole =
                forecasts.try_emplace(task.search.size, task.search, plan, wishes, workers, time)
                    .first->second;
            const Prospect prospect = {task, whole, engine_of(whole)};
            total_steps += prospect.steps();
            total_seconds += prospect.seconds();
            searches.push_back(prospect.to_json());
            text += prospect.to_text();
            if (!is_job && prospect.bytes() > static_cast<double>(wishes.memory)) {
                tool.warn(
                    "so many points would not fit --memory, and solve would take longer than this says");
            }
        }
        text += summary(text.empty() ? std::nullopt : std::optional(total_seconds));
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
                    "  ecdlp-rho estimate --curve ECC2K-130 job-*.points\n"
                    "  ecdlp-rho estimate --chapter");
    Option chapter = job->source.declare_or_chapter(
        verb, job->for_chapter, "Instead, table 4.4 of Miele's thesis, there and here", false);
    job->walk.declare(verb);
    job->walk.declare_memory(verb);
    chapter.excludes({verb.flag("--as-job", job->as_job, "Take the settings of work, and not those of solve"),
                      job->points.declare(verb)});
    verb.text("--seconds", "SECONDS", job->seconds, "Time each walk for so long, and not 0.3");
    verb.output_flags();
    verb.action([job] { job->run(); });
}

}  // namespace lanewise::cli
