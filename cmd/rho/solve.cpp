// The verbs that walk: solve, and work, which is a solve that others join through files.
#include <cmath>

#include "analysis/rho/measure.hpp"
#include "base/fail.hpp"
#include "base/stopwatch.hpp"
#include "base/threads.hpp"
#include "curves/curve.hpp"
#include "rho/cluster.hpp"
#include "rho/options.hpp"
#include "rho/outcome.hpp"
#include "support/console.hpp"
#include "support/process.hpp"
#include "support/progress.hpp"
#include "support/state_folder.hpp"
#include "support/values.hpp"

namespace lanewise::cli {
namespace {

/// From so much effort on, a run keeps a checkpoint unasked; and looks ahead to see how long it will take.
constexpr double long_run_effort = 0x1p29;
constexpr double very_long_run_effort = 0x1p38;

/// In steps on an elliptic curve over a field of one word.
double effort_of(double steps, const dlp::Group& group) {
    return steps * std::pow(group.genus() * arith::words_of(group.p).size, 2);
}

/// Other settings lead to another name, since their points would not meet.
std::string default_checkpoint(const dlp::Instance& instance, const rho::Wishes& wishes) {
    rho::Writer name;
    name << rho::digest_of(instance) << wishes.seed.value_or(0)
         << (wishes.cycles == rho::Cycles::escape ? 1U : 0U);
    for (const auto& wish : {wishes.automorphisms, wishes.index_bits, wishes.mark_bits, wishes.cutoff}) {
        name << wish.value_or(UINT64_MAX);
    }
    return fmt::format("{}/rho-{:016x}.points", state_folder(), rho::digest_of(name.words)[0]);
}

struct Walking {
    const RhoTool& tool;
    bool is_job;
    InstanceFlags source = {};
    WalkFlags walk = {};
    std::string checkpoint = {};
    std::string checkpoint_interval = "60";
    double most_seconds = INFINITY;
    std::optional<double> progress_seconds = {};
    std::optional<uint64_t> most_steps = {};
    std::optional<uint64_t> job = {};
    bool no_checkpoint = false;

    void declare(Command verb);
    void run() const;
    void lead(Cluster* cluster, const rho::Workers& workers) const;
    void leave_unfinished(const rho::Status& status, const rho::Journal* journal) const;
    void foretell(const rho::Hunt& hunt, const dlp::Search& largest, double steps) const;
    [[nodiscard]] std::unique_ptr<rho::Journal> open_journal(const dlp::Instance& instance,
                                                             const rho::Wishes& wishes, double steps) const;
    [[nodiscard]] Outcome hunt_down(dlp::Solver& solver, rho::Hunt& hunt, double later_steps) const;
};

double mean_steps(const rho::Hunt& hunt, const dlp::Search& search) {
    return rho::expected_steps(search, hunt.plan_for(search));
}

void Walking::foretell(const rho::Hunt& hunt, const dlp::Search& largest, double steps) const {
    if (tool.quiet || effort_of(steps, largest.group) < very_long_run_effort) {
        return;
    }
    const rho::Campaign campaign(largest, hunt.plan_for(largest));
    const rho::Pace pace = rho::make_pace(largest, campaign.plan(), hunt.wishes, hunt.workers.force);
    const double rate = rho::measure_speed(campaign, pace, hunt.workers.maker, 0.05).steps_per_second *
                        static_cast<double>(hunt.team != nullptr ? hunt.team->size() : 1);
    if (steps / rate > seconds_in_a_year / 12) {
        tool.warn(fmt::format("this needs about 2^{:.1f} steps, which would take {} here", std::log2(steps),
                              format_duration(steps / rate)));
    }
    if (const auto degree = curves::small_embedding_degree(largest.group.field_size(), largest.size, 20);
        degree && !largest.is_interval) {
        tool.warn(
            fmt::format("the embedding degree is {}, so index calculus in the field's extension of that "
                        "degree may be much faster",
                        *degree));
    }
}

std::unique_ptr<rho::Journal> Walking::open_journal(const dlp::Instance& instance, const rho::Wishes& wishes,
                                                    double steps) const {
    if (!checkpoint.empty()) {
        return std::make_unique<rho::Journal>(checkpoint, instance);
    }
    if (no_checkpoint || effort_of(steps, instance.group) < long_run_effort) {
        return nullptr;
    }
    try {
        return std::make_unique<rho::Journal>(default_checkpoint(instance, wishes), instance);
    } catch (const Error& error) {
        tool.warn(fmt::format("this run keeps no checkpoint: {}", error.what()));
        return nullptr;
    }
}

Outcome Walking::hunt_down(dlp::Solver& solver, rho::Hunt& hunt, double later_steps) const {
    const Stopwatch watch;
    Progress progress(tool.quiet);
    progress.log_every(progress_seconds);
    progress.log_if_launched(hunt.team != nullptr);
    hunt.watch = [&](const rho::Status& status) {
        progress.show([&] { return describe(status, watch.seconds(), later_steps); });
        return !DeferredStop::is_asked() && watch.seconds() < most_seconds &&
               status.fresh_steps < most_steps.value_or(UINT64_MAX);
    };
    Outcome outcome(solver, [&](const dlp::Search& search) {
        later_steps = std::max(later_steps - mean_steps(hunt, search), 0.0);
        std::optional<DeferredStop> stop;
        if (hunt.journal != nullptr) {
            stop.emplace();
        }
        return hunt(search);
    });
    hunt.watch = {};
    outcome.steps += hunt.steps;
    return outcome;
}

void Walking::lead(Cluster* cluster, const rho::Workers& workers) const {
    rho::Hunt hunt = {.wishes = walk.wishes(tool.seed),
                      .workers = workers,
                      .team = cluster,
                      .checkpoint_seconds = parse_seconds(checkpoint_interval, "--checkpoint-interval"),
                      .job = is_job ? std::optional(job ? *job : parse_seed("")) : std::nullopt};
    const dlp::Instance instance = source.instance();
    dlp::Solver solver(instance);
    const std::vector<dlp::Search> searches = solver.outline();
    double steps = 0;
    for (const dlp::Search& search : searches) {
        walk.check(search, hunt.plan_for(search));
        steps += mean_steps(hunt, search);
    }
    if (!searches.empty()) {
        foretell(hunt, std::ranges::max(searches, {}, &dlp::Search::size), steps);
    }
    const std::unique_ptr<rho::Journal> journal = open_journal(instance, hunt.wishes, steps);
    if (hunt.journal = journal.get(); journal && journal->damaged_bytes() != 0) {
        tool.warn(fmt::format("{}: skipping {} damaged bytes", journal->path(), journal->damaged_bytes()));
    }

    const Outcome outcome = hunt_down(solver, hunt, steps);
    if (cluster != nullptr) {
        rho::dismiss(*cluster);
        cluster->leave();
    }
    if (journal && checkpoint.empty() && !outcome.log && !outcome.unfinished) {
        journal->remove();
    }
    outcome.announce(instance, tool.json);
    if (journal && checkpoint.empty() && outcome.log) {
        commit_printed();  // Only then is the answer safe.
        journal->remove();
    }
    if (outcome.unfinished) {
        leave_unfinished(*outcome.unfinished, journal.get());
    }
}

void Walking::leave_unfinished(const rho::Status& status, const rho::Journal* journal) const {
    if (!is_job || !tool.quiet) {
        report(fmt::format("stopped after {}{}", describe(status),
                           journal != nullptr ? "; the same command goes on from " + journal->path() : ""));
    }
    if (is_job && status.length < status.steps / 2) {
        tool.warn(
            "most of these steps are in trails that have not ended, and count only if this job goes on");
    }
    DeferredStop::obey();
    if (!is_job) {
        throw AlreadyReported{Fault::undecided};
    }
}

void Walking::run() const {
    const std::unique_ptr<Cluster> cluster = join_cluster();
    const rho::Workers workers = walk.workers(tool, cluster ? cluster->cpus() : available_cpus());
    if (!cluster || cluster->rank() == 0) {
        lead(cluster.get(), workers);
        return;
    }
    const DeferredStop stop;  // The leader has the same signal, and wants our walks for its checkpoint.
    rho::follow(*cluster, workers);
    cluster->leave();
}

void Walking::declare(Command verb) {
    source.declare(verb);
    walk.declare(verb);
    walk.declare_memory(verb);
    verb.text("--checkpoint-interval", "SECONDS", checkpoint_interval,
              "Save the work so often, and not each minute");
    verb.time_limit_flag(most_seconds);
    verb.progress_flag(progress_seconds);
    verb.number("--steps", most_steps, 1, UINT64_MAX, "Stop after about N steps");
}

}  // namespace

void declare_solve_and_work(Command tool, RhoTool& common) {
    const auto solving = std::make_shared<Walking>(Walking{common, false});
    Command solve =
        common.verb(tool, "solve", "Find k with target = k * generator",
                    "  ecdlp-rho solve instance.json\n"
                    "  ecdlp-rho solve --p 1009 --a -3 --b 3 --generator 1,1 --order 65 --target 49,546\n"
                    "  mpirun -n 64 ecdlp-rho solve --checkpoint run.points instance.json");
    solving->declare(solve);
    const Option file =
        solve.text("--checkpoint", "FILE", solving->checkpoint, "Save the work there, and resume it");
    solve.flag("--no-checkpoint", solving->no_checkpoint, "Save nothing, even in a long run")
        .excludes({file});
    solve.output_flags();
    solve.action([solving] { solving->run(); });

    const auto working = std::make_shared<Walking>(Walking{common, true});
    Command work =
        common.verb(tool, "work", "Add distinguished points to a file, as one job of many",
                    "  ecdlp-rho work --time-limit 3600 -o job-$SLURM_ARRAY_TASK_ID.points instance.json");
    working->declare(work);
    work.text("-o,--output", "FILE", working->checkpoint, "This job's point file").required();
    work.number("--job", working->job, 0, UINT64_MAX - 1,
                "A number that no other job has, and not a random one");
    work.action([working] { working->run(); });
}

}  // namespace lanewise::cli
