#include "wagner/hunt.hpp"

#include <fmt/ranges.h>
#include <malloc.h>

#include <cmath>
#include <filesystem>

#include "base/append.hpp"
#include "base/stopwatch.hpp"
#include "io/hex.hpp"
#include "io/output_file.hpp"
#include "support/command.hpp"
#include "support/console.hpp"
#include "support/key_guard.hpp"
#include "support/progress.hpp"
#include "support/state_folder.hpp"
#include "support/values.hpp"

namespace lanewise::cli {
namespace {

/// Rounded up to three digits or so, in the form that the flags take.
std::string size_flag(double bytes) {
    size_t unit = 0;
    for (bytes /= 1024; bytes >= 10'000 && unit < 3; ++unit) {
        bytes /= 1024;
    }
    return fmt::format("{:.0f}{}", std::ceil(bytes), "KMGT"[unit]);
}

/// Empty if there is none.
std::string parent_folder(const WagnerOptions& options) {
    if (options.dir.empty()) {
        try {
            return state_folder();
        } catch (const Error&) {
            return "";
        }
    }
    if (std::error_code error; !std::filesystem::is_directory(options.dir, error)) {
        fail(Fault::bad_input, "--dir: {} is no folder", options.dir);
    }
    return options.dir;
}

double free_bytes(const std::string& folder) {
    std::error_code error;
    const std::filesystem::space_info space = std::filesystem::space(folder, error);
    return error ? 0 : static_cast<double>(space.available);
}

class Hunt {
public:
    Hunt(const wagner::Problem& problem, const WagnerOptions& options, const Company& company)
        : problem_(problem),
          options_(options),
          company_(company),
          budget_(budget_of(options, company)),
          seed_(options.seed.empty() ? 0 : parse_seed(options.seed)),
          progress_(options.quiet || !company.leads()),
          free_(company.team().least(free_bytes(parent_folder(options)))) {
        if (company.leads()) {
            progress_.log_every(options.progress_seconds);
            progress_.log_if_launched(company.team().size() > 1);
        }
    }

    void run(const AnswerNames& names) {
        std::optional<io::OutputFile> out;
        if (company_.leads()) {
            refuse_replacing_secret_key(options_.output, options_.force);
            out.emplace(options_.output);
        }
        wagner::Checkpoint state = begin();
        const wagner::Traits traits = problem_.traits(state.plan.depth());
        const wagner::Forecast forecast = wagner::forecast(traits, state.plan);
        const uint64_t most_runs = run_limit(traits, forecast);
        wagner::Store store(std::move(state), traits, folder_, company_.team());
        announce(store.state(), forecast, most_runs);

        const wagner::Outcome outcome = search(traits, store, forecast, most_runs);
        progress_.erase();
        if (outcome.answer && out) {
            out->write(as_bytes(line_of(outcome, names, clock_.seconds())));
            out->commit();
        }
        // Lists stay only in a folder that the user knows, for runs that are still to do.
        const bool keeps_lists = !outcome.answer && store.state().plan.is_on_disk && !options_.dir.empty() &&
                                 static_cast<double>(outcome.runs) < forecast.all_runs;
        if (!keeps_lists) {
            store.clear();
        }
        if (!outcome.answer) {
            fail_together(
                outcome.is_complete ? Fault::rejected : Fault::undecided,
                excuse(outcome, forecast) + (keeps_lists ? "; more runs go on from " + folder_ : ""));
        }
        company_.leave();
    }

private:
    /// For what all ranks have found at once. The launcher ends them all once one has failed, so the message
    /// is written before any may leave.
    [[noreturn]] void fail_together(Fault fault, const std::string& message) const {
        if (company_.leads()) {
            report(message);
        }
        (void)company_.team().gather({});
        company_.leave();
        throw AlreadyReported{fault};
    }

    wagner::Outcome search(const wagner::Traits& traits, wagner::Store& store,
                           const wagner::Forecast& forecast, uint64_t most_runs) {
        try {
            return wagner::search(problem_, traits, store, company_.team(), seed_, most_runs,
                                  [&](wagner::Node node, double share) {
                                      show(store.state(), forecast, node, share);
                                      mind_the_time(store.state());
                                  });
        } catch (const Error& error) {
            if (error.fault() != Fault::system || !store.state().plan.is_on_disk) {
                throw;
            }
            fail(Fault::system,
                 "{}; with room for {} the same command goes on, or remove the folder to plan anew",
                 error.what(), format_bytes(forecast.disk));
        }
    }

    /// This ends the search as a kill would, and the launcher ends the other ranks.
    void mind_the_time(const wagner::Checkpoint& state) const {
        if (company_.leads() && clock_.seconds() >= options_.most_seconds) {
            fail(Fault::undecided, "the time is up in run {}; {}", state.run + 1,
                 state.plan.is_on_disk ? "the same command goes on from " + folder_
                                       : "a search in memory has no checkpoint");
        }
    }

    /// A budget is a bound, and so is the machine.
    [[nodiscard]] wagner::Budget real_budget() const {
        wagner::Budget budget = budget_;
        budget.memory = std::min(budget.memory, company_.memory);
        budget.disk = std::min(budget.disk, free_);
        return budget;
    }

    wagner::Checkpoint begin() {
        Digest digest;
        problem_.describe(digest);
        const Digest::Value subject =
            digest.add(bytes_of_word(seed_)).add(bytes_of_word(options_.list_bits.value_or(0))).finish();
        const std::vector<Bytes> all =
            company_.team().gather(concatenate<Bytes>({subject, bytes_of_word(options_.runs.value_or(0))}));
        if (std::ranges::count(all, all[0]) != std::ssize(all)) {
            fail_together(Fault::bad_input, "the ranks do not see the same lists and flags");
        }
        if (const std::string parent = parent_folder(options_); !parent.empty()) {
            folder_ = fmt::format("{}/wagner-{}", parent, io::to_hex(ByteView(subject).first(8)));
        }
        if (std::optional<wagner::Checkpoint> saved = wagner::Store::find(folder_, company_.team())) {
            return resume(std::move(*saved), subject);
        }
        auto choice = wagner::choose_plan(problem_, real_budget());
        if (const auto* const needs = std::get_if<wagner::Needs>(&choice)) {
            const bool is_cut = real_budget().memory < budget_.memory || real_budget().disk < budget_.disk;
            fail_together(Fault::bad_input,
                          (is_cut ? "this machine has less free than the budget, and " : "") +
                              refusal(*needs, real_budget()));
        }
        wagner::Checkpoint fresh;
        fresh.subject = subject;
        fresh.plan = std::get<wagner::Plan>(std::move(choice));
        return fresh;
    }

    wagner::Checkpoint resume(wagner::Checkpoint saved, const Digest::Value& subject) {
        const auto refuse = [&](const std::string& why) {
            fail_together(
                Fault::bad_input,
                fmt::format("{}: the search there {}; remove the folder to begin anew", folder_, why));
        };
        if (saved.subject != subject || saved.plan.depth() > problem_.depths().back()) {
            refuse("is another");
        }
        if (saved.plan.ranks != budget_.ranks) {
            refuse(fmt::format("goes on only with {} ranks", saved.plan.ranks));
        }
        const wagner::Traits traits = problem_.traits(saved.plan.depth());
        located(folder_, [&] { saved.check(traits); });
        wagner::fit_workers(saved.plan, traits, budget_);
        const wagner::Forecast forecast = wagner::forecast(traits, saved.plan);
        // Free space says nothing here, since the search has taken some of it.
        if (forecast.memory > budget_.memory || (!options_.disk.empty() && forecast.disk > budget_.disk)) {
            refuse(fmt::format("goes on only with --memory {} --disk {}", size_flag(forecast.memory),
                               size_flag(forecast.disk)));
        }
        is_resumed_ = true;
        return saved;
    }

    /// Users' lists may have no solution. If they look random, 20 times the expected runs miss one once in
    /// 10^8 times.
    [[nodiscard]] uint64_t run_limit(const wagner::Traits& traits, const wagner::Forecast& forecast) const {
        if (options_.runs || traits.is_generated()) {
            return options_.runs.value_or(UINT64_MAX);
        }
        const double in_a_second = std::min(forecast.runs / forecast.seconds, 1e4);
        return forecast.seconds > 86400 ? 1
                                        : static_cast<uint64_t>(std::max(20 * forecast.runs, in_a_second));
    }

    void announce(const wagner::Checkpoint& state, const wagner::Forecast& forecast,
                  uint64_t most_runs) const {
        if (options_.quiet || !company_.leads()) {
            return;
        }
        if (is_resumed_) {
            report(fmt::format("going on with run {} in {}", state.run + 1, folder_));
            suggest_new_plan(forecast);
            return;
        }
        if (forecast.seconds > 60 && most_runs > 1) {
            report(fmt::format("expect {:.3g} runs, and very roughly {}{}", forecast.runs,
                               format_duration(forecast.seconds),
                               state.plan.is_on_disk ? "" : "; a search in memory has no checkpoint"));
        }
        if (state.plan.is_on_disk && options_.dir.empty()) {
            report(fmt::format("the lists take up to {} in {}; if this is stopped, the same command goes on",
                               format_bytes(forecast.disk), folder_));
        }
    }

    /// The budget may have grown since the search began.
    void suggest_new_plan(const wagner::Forecast& old) const {
        const auto choice = wagner::choose_plan(problem_, real_budget());
        if (const auto* const plan = std::get_if<wagner::Plan>(&choice)) {
            const double seconds = wagner::forecast(problem_.traits(plan->depth()), *plan).seconds;
            if (2 * seconds < old.seconds) {
                report(fmt::format(
                    "its plan takes very roughly {} in all; remove the folder for one that takes {}",
                    format_duration(old.seconds), format_duration(seconds)));
            }
        }
    }

    void show(const wagner::Checkpoint& state, const wagner::Forecast& forecast, wagner::Node node,
              double share) {
        progress_.show([&] {
            return fmt::format("run {} of about {:.3g}{}, list {},{}: {:.0f}%; very roughly {} in all",
                               state.run + 1, forecast.runs, state.hints.empty() ? "" : ", finding positions",
                               node.level, node.index, 100 * share, format_duration(forecast.seconds));
        });
    }

    [[nodiscard]] std::string line_of(const wagner::Outcome& outcome, const AnswerNames& names,
                                      double seconds) const {
        if (!options_.json) {
            return fmt::format("{}\n", fmt::join(*outcome.answer, " "));
        }
        return fmt::format(R"({{"format":"{}","{}":[{}],"runs":{},"entries":{},"seconds":{:.3f}}})"
                           "\n",
                           names.format, names.key, fmt::join(*outcome.answer, ","), outcome.runs,
                           outcome.leaf_entries, seconds);
    }

    static std::string excuse(const wagner::Outcome& outcome, const wagner::Forecast& forecast) {
        if (outcome.is_complete) {
            return "there is no solution";
        }
        if (static_cast<double>(outcome.runs) >= forecast.all_runs) {
            return "found no solution, but there may be one: "
                   "the lists have so many equal entries that some were dropped";
        }
        const std::string expected =
            forecast.runs > 1e30
                ? "more than 1e30 runs"
                : fmt::format("about {:.3g} runs, or {}", forecast.runs, format_duration(forecast.seconds));
        return fmt::format(
            "found no solution in {} run{}, but there may be one; --runs allows more, and a search of this "
            "size takes {}",
            outcome.runs, outcome.runs == 1 ? "" : "s", expected);
    }

    const wagner::Problem& problem_;
    const WagnerOptions& options_;
    const Company& company_;
    wagner::Budget budget_;
    uint64_t seed_;
    Stopwatch clock_;
    Progress progress_;
    double free_;  ///< On the disk.
    std::string folder_;
    bool is_resumed_ = false;
};

}  // namespace

wagner::Budget budget_of(const WagnerOptions& options, const Company& company) {
    const auto size = [](const std::string& text, std::string_view flag, double otherwise) {
        return text.empty() ? otherwise : static_cast<double>(parse_size(text, flag, 0));
    };
    const auto least = [&](double mine) { return company.team().least(mine); };
    // Unasked, it leaves half of the memory to others. All ranks may be on one file system.
    const std::string parent = parent_folder(options);
    const double free = 0.9 * free_bytes(parent) / static_cast<double>(company.team().size());
    const double disk = least(parent.empty() ? 0 : size(options.disk, "--disk", free));
    return {
        .memory = least(size(options.memory, "--memory", company.memory / 2)),
        .disk = disk,
        .threads = static_cast<unsigned>(least(static_cast<double>(options.threads.value_or(company.cpus)))),
        .ranks = company.team().size(),
        .wants_disk = !options.dir.empty() && (disk != 0 || options.disk.empty()),
        .list_bits = options.list_bits};
}

std::string refusal(const wagner::Needs& needs, const wagner::Budget& budget) {
    std::vector<std::string> choices;
    for (const wagner::Need& need : needs) {
        std::vector<std::string> flags;
        if (need.memory > budget.memory) {
            flags.push_back("--memory " + size_flag(need.memory));
        }
        if (need.disk > budget.disk) {
            flags.push_back("--disk " + size_flag(need.disk));
        }
        choices.push_back(fmt::format("{}", fmt::join(flags, " ")));
    }
    return fmt::format("{} of memory and {} of disk are too little; the least that would do is {}",
                       format_bytes(budget.memory), format_bytes(budget.disk), fmt::join(choices, ", or "));
}

void hunt(const wagner::Problem& problem, const AnswerNames& names, const WagnerOptions& options,
          const Company& company) {
#ifdef __GLIBC__
    // Left to itself, it would raise this, and keep the memory of lists that are gone.
    mallopt(M_MMAP_THRESHOLD, 256 << 10);
#endif
    Hunt(problem, options, company).run(names);
}

}  // namespace lanewise::cli
