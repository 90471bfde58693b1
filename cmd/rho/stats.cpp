#include <atomic>
#include <cmath>
#include <mutex>

#include "analysis/dlp/solve.hpp"
#include "analysis/rho/chapter.hpp"
#include "analysis/rho/measure.hpp"
#include "base/fail.hpp"
#include "base/threads.hpp"
#include "rho/options.hpp"
#include "support/console.hpp"
#include "support/json.hpp"
#include "support/progress.hpp"

namespace lanewise::cli {
namespace {

namespace chapter = rho::chapter;

struct Experiment {
    std::string_view name;
    dlp::Search search;
    rho::Plan plan;
    rho::Pace pace;
    double expected;

    /// For one thread.
    Experiment(std::string_view title, const dlp::Search& subgroup, const rho::Wishes& wishes)
        : name(title),
          search(subgroup),
          plan(rho::make_plan(search, wishes, rho::Force{})),
          pace(rho::make_pace(search, plan, wishes, {})),
          expected(rho::expected_steps(search, plan, static_cast<double>(pace.walks))) {}
};

/// Those of table 4.2, and then of table 4.3.
std::vector<Experiment> chapter_experiments(std::optional<uint64_t> seed) {
    std::vector<Experiment> experiments;
    const auto curves = chapter::curves();
    for (const bool plain : {true, false}) {
        for (const chapter::Curve& curve : curves) {
            Experiment& e = experiments.emplace_back(
                curve.name, curve.small,
                rho::Wishes{.seed = seed,
                            .automorphisms = plain ? 1 : curve.automorphisms,
                            .index_bits = plain ? chapter::plain_index_bits : chapter::index_bits,
                            .mark_bits = chapter::mark_bits,
                            .cycles = rho::Cycles::escape,
                            .walks = chapter::walks,
                            .check_interval = chapter::check_interval(curve.automorphisms)});
            e.expected =
                chapter::steps(e.search.size.get_d(), e.plan.automorphisms,
                               static_cast<double>(e.plan.indices()), chapter::walks, chapter::mark_bits);
        }
    }
    return experiments;
}

double mean_of(std::span<const rho::Sample> samples, uint64_t rho::Sample::*part = &rho::Sample::fruitful) {
    double sum = 0;
    for (const rho::Sample& sample : samples) {
        sum += static_cast<double>(sample.*part);
    }
    return sum / static_cast<double>(samples.size());
}

struct Summary {
    double mean;
    double error = 0;         ///< The standard one, of the mean.
    double least = INFINITY;  ///< Of the means of ten batches.
    double most = 0;
    double trapped;
    double discarded;
    double expected_trapped = 0;
    double expected_discarded = 0;

    Summary(const Experiment& e, std::span<const rho::Sample> samples)
        : mean(mean_of(samples)),
          trapped(mean_of(samples, &rho::Sample::trapped)),
          discarded(mean_of(samples, &rho::Sample::discarded)) {
        for (const rho::Sample& sample : samples) {
            error += std::pow(static_cast<double>(sample.fruitful) - mean, 2);
        }
        error = std::sqrt(error / static_cast<double>(samples.size() * (samples.size() - 1)));
        for (size_t batch = 0; batch < batches; ++batch) {
            const size_t first = samples.size() * batch / batches;
            const double batch_mean =
                mean_of(samples.subspan(first, samples.size() * (batch + 1) / batches - first));
            least = std::min(least, batch_mean);
            most = std::max(most, batch_mean);
        }
        if (e.plan.cycles == rho::Cycles::escape) {
            const auto alpha = static_cast<double>(e.pace.check_interval);
            const auto r = static_cast<double>(e.plan.indices());
            expected_trapped =
                mean / alpha * chapter::fruitless_steps(alpha, std::pow(e.plan.automorphisms * r, -2));
            expected_discarded = mean / r;
        }
    }

    static constexpr size_t batches = 10;
};

constexpr std::string_view table_head =
    "                                    fruitful steps                    batch means          trapped"
    "        discarded\n"
    "group         m     r   d    expected       mean  ratio  error      least       most     exp.    real"
    "    exp.    real\n";

std::string to_row(const Experiment& e, const Summary& s) {
    return fmt::format(
        "{:<12}{:>3}{:>6}{:>4}{:>12.0f}{:>11.0f}{:>7.3f}{:>7.3f}{:>11.0f}{:>11.0f}{:>9.0f}{:>8.0f}"
        "{:>8.0f}{:>8.0f}\n",
        e.name, e.plan.automorphisms, e.plan.indices(), e.plan.trail_bits(), e.expected, s.mean,
        s.mean / e.expected, s.error / e.expected, s.least, s.most, s.expected_trapped, s.trapped,
        s.expected_discarded, s.discarded);
}

std::string to_json(const Experiment& e, const Summary& s, size_t runs) {
    return to_line({{"format", "lanewise-rho-stats/1"},
                    {"group", e.name},
                    {"size", arith::to_hex(e.search.size)},
                    {"automorphisms", e.plan.automorphisms},
                    {"table", e.plan.indices()},
                    {"distinguished_bits", e.plan.trail_bits()},
                    {"walks", e.pace.walks},
                    {"runs", runs},
                    {"expected_steps", e.expected},
                    {"steps", s.mean},
                    {"standard_error", s.error},
                    {"least_batch", s.least},
                    {"most_batch", s.most},
                    {"expected_trapped", s.expected_trapped},
                    {"trapped", s.trapped},
                    {"expected_discarded", s.expected_discarded},
                    {"discarded", s.discarded}});
}

struct Sampling {
    const RhoTool& tool;
    InstanceFlags source = {};
    WalkFlags walk = {};
    std::optional<uint64_t> runs = {};
    std::optional<double> progress_seconds = {};
    bool for_chapter = false;

    [[nodiscard]] std::vector<Experiment> experiments() const {
        const rho::Wishes wishes = walk.wishes(tool.seed);
        if (for_chapter) {
            return chapter_experiments(wishes.seed);
        }
        const std::vector<dlp::Search> searches = dlp::Solver(source.group()).outline();
        if (searches.empty()) {
            fail(Fault::bad_input, "this instance needs no walk");
        }
        const dlp::Search& largest = std::ranges::max(searches, {}, &dlp::Search::size);
        if (arith::bit_length(largest.size) > 80) {
            fail(Fault::bad_input, "a group of {} bits is too large to solve many times; try estimate",
                 arith::bit_length(largest.size));
        }
        const Experiment only(largest.is_interval ? "interval" : "subgroup", largest, wishes);
        walk.check(only.search, only.plan);
        return {only};
    }

    /// The threads do not change the result.
    [[nodiscard]] std::vector<rho::Sample> sample(const Experiment& e, Progress& progress) const {
        std::vector<rho::Sample> samples(runs.value_or(100));
        std::atomic<size_t> next = 0;
        std::mutex mutex;
        const rho::EngineMaker maker = walk.workers(tool, 1).maker;
        run_on_threads(static_cast<unsigned>(tool.threads.value_or(available_cpus())), [&] {
            for (size_t run = next++; run < samples.size(); run = next++) {
                rho::Plan plan = e.plan;
                plan.seed = dlp::scramble(plan.seed) + run;
                samples[run] = rho::sample_solve(e.search, plan, e.pace, maker);
                const std::scoped_lock lock(mutex);
                progress.advance(1);
            }
        });
        return samples;
    }

    void run() const {
        if (tool.cuda) {
            fail(Fault::bad_input, "stats runs on the CPU alone");
        }
        const std::vector<Experiment> all = experiments();
        Progress progress("runs", all.size() * runs.value_or(100), tool.quiet);
        progress.log_every(progress_seconds);
        print(tool.json ? "" : table_head);
        for (const Experiment& e : all) {
            const std::vector<rho::Sample> samples = sample(e, progress);
            progress.erase();
            print(tool.json ? to_json(e, {e, samples}, samples.size()) : to_row(e, {e, samples}));
        }
    }
};

}  // namespace

void declare_stats(Command tool, RhoTool& common) {
    const auto job = std::make_shared<Sampling>(Sampling{common});
    Command verb =
        common.verb(tool, "stats", "Solve many planted logarithms, and compare the steps with theory",
                    "  ecdlp-rho make --bits 32 | ecdlp-rho stats --runs 2700\n"
                    "  ecdlp-rho stats --chapter");
    Option chapter = job->source.declare_or_chapter(verb, job->for_chapter,
                                                    "Instead, tables 4.2 and 4.3 of Miele's thesis");
    for (const Option setting : job->walk.declare(verb)) {
        chapter.excludes({setting});
    }
    verb.number("--runs", job->runs, Summary::batches, 10'000'000, "Solve N of each kind, and not 100");
    verb.progress_flag(job->progress_seconds);
    verb.output_flags();
    verb.action([job] { job->run(); });
}

}  // namespace lanewise::cli
