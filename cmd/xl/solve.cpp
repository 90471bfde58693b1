// The verbs that search: solving, making one slice of a sequence, and finishing from such slices.
#include <fmt/ranges.h>

#include <filesystem>

#include "analysis/xl/text.hpp"
#include "base/fail.hpp"
#include "io/hex.hpp"
#include "io/input_file.hpp"
#include "support/company.hpp"
#include "support/console.hpp"
#include "support/key_guard.hpp"
#include "support/output.hpp"
#include "support/process.hpp"
#include "support/progress.hpp"
#include "support/state_folder.hpp"
#include "support/values.hpp"
#include "xl/estimate.hpp"
#include "xl/options.hpp"

namespace lanewise::cli {
namespace {

using xl::Interruption;

/// From so many of the model's seconds on, a run keeps a checkpoint unasked.
constexpr double long_run_seconds = 20;

constexpr uint64_t default_limit = 1'000'000;

Bytes read_whole(io::InputFile& file, size_t limit, std::string_view what) {
    const SecretBytes bytes = file.read_all(limit, what);
    return {bytes.begin(), bytes.end()};
}

/// Only rank 0 touches files.
class Solving {
public:
    Solving(const XlOptions& options, XlVerb verb, const Company& company)
        : options_(options), verb_(verb), company_(company), wishes_(options.wishes()) {
        Team& team = company.team();
        controls_.threads = static_cast<unsigned>(options.threads.value_or(company.cpus));
        controls_.team = &team;
        controls_.shares_rows = options.shares_rows(team.size()) || (options.slice && team.size() > 1);
        controls_.seed = options.seed.empty() ? 0 : parse_seed(options.seed);
        // One more shows that the limit was too low.
        controls_.most_solutions = options.all ? options.limit.value_or(default_limit) + 1 : 1;
        controls_.save_seconds = parse_seconds(options.checkpoint_interval, "--checkpoint-interval");
        controls_.only_slice = options.slice;
        controls_.has_slices = verb == XlVerb::finish;
        wishes_.memory = options.memory.empty()
                             ? company.memory
                             : static_cast<double>(parse_size(options.memory, "--memory", 1 << 20));
        wishes_.ranks = team.size();
        set_slices(options.slices.value_or(controls_.shares_rows ? Team::channels
                                                                 : std::min(team.size(), xl::most_slices)));
        wishes_.only_sequence = verb == XlVerb::sequence;
        if (verb != XlVerb::solve) {
            wishes_.method = xl::Method::xl;
            wishes_.algebra = xl::Algebra::wiedemann;
            wishes_.guesses = 0;
        }
        path_ = verb == XlVerb::sequence ? options.output : options.checkpoint;
    }

    void run() {
        if (options_.variables || options_.equations) {
            estimate_sizes();
            return;
        }
        const xl::System input = read_input();
        const xl::Reduced reduced(input);
        const auto estimate = [&](const xl::Wishes& wishes) {
            const xl::System& s = reduced.system;
            return reduced.is_inconsistent ? Estimate(*s.field, 0, 0, {})
                                           : Estimate(*s.field, s.variables, s.equations(), wishes);
        };
        if (options_.estimate) {
            write_estimate(estimate(wishes_));
            return;
        }
        const bool is_unasked = verb_ == XlVerb::solve && path_.empty() && !options_.no_checkpoint &&
                                estimate(wishes_).plan.seconds > long_run_seconds;
        if (is_unasked && company_.leads()) {
            name_checkpoint(input);
        }
        const xl::Key subject = xl::subject_of(input, controls_.seed);
        std::optional<xl::Checkpoint> saved = load(subject);
        if (saved) {
            set_slices(saved->choices.slices);
        }
        const Estimate chosen = estimate(saved ? *wishes_.keeping(saved->choices) : wishes_);
        chosen.require_fit(wishes_.memory, workers());
        if (verb_ != XlVerb::solve && chosen.plan.shape.degree == 0) {
            fail(Fault::bad_input, "this system needs no sequence; solve it directly");
        }
        if (company_.leads() && chosen.plan.seconds > 1e5 &&
            chosen.seconds(workers()) > seconds_in_a_year / 12) {
            options_.warn(
                fmt::format("this would take about {} here", format_duration(chosen.seconds(workers()))));
        }
        std::optional<io::OutputFile> out;
        if (company_.leads() && verb_ != XlVerb::sequence) {
            out.emplace(options_.output);
        }
        const xl::Outcome outcome =
            search(input, chosen.plan,
                   saved ? *std::move(saved) : xl::Checkpoint{subject, chosen.plan.choices()}, is_unasked);
        company_.leave();
        if (out) {
            write_solutions(*out, *input.field, outcome);
        }
        if (company_.leads()) {
            conclude(outcome, is_unasked);
        }
    }

private:
    [[nodiscard]] size_t workers() const { return controls_.threads * company_.team().size(); }

    void set_slices(size_t slices) {
        wishes_.slices = slices;
        wishes_.held_slices = verb_ != XlVerb::solve  ? 1
                              : controls_.shares_rows ? slices
                                                      : ceil_div(slices, wishes_.ranks);
    }

    void estimate_sizes() const {
        const xl::Field* const field = options_.given_field();
        if (!options_.estimate || field == nullptr || !options_.variables || !options_.equations ||
            options_.input != "-") {
            fail(Fault::bad_input,
                 "-n and -m go together with --estimate and --field, in the place of a file");
        }
        refuse_replacing_secret_key(options_.output, options_.force);
        write_estimate({*field, *options_.variables, *options_.equations, wishes_});
    }

    void write_estimate(const Estimate& estimate) const {
        company_.leave();
        if (company_.leads()) {
            io::OutputFile out(options_.output);
            out.write(as_bytes(estimate.describe(workers(), options_.json)));
            out.commit();
            if (estimate.plan.bytes > wishes_.memory) {
                options_.warn(
                    fmt::format("that is more memory than the {} here", format_bytes(wishes_.memory)));
            }
        }
    }

    [[nodiscard]] xl::System read_input() const {
        if (company_.leads()) {
            refuse_overwriting(options_.output, {&options_.input, 1}, "the input");
            refuse_overwriting(options_.output, options_.slice_files, "a slice");
            refuse_replacing_secret_key(options_.output, options_.force);
            const bool is_output = verb_ == XlVerb::solve &&
                                   (path_ == options_.output || io::overwrites(options_.output, path_));
            if (!path_.empty() && (!io::is_replaced_whole(path_) || is_output)) {
                fail(Fault::bad_input, "{}: work is saved only in a regular file of its own", path_);
            }
            io::InputFile file(options_.input);
            Bytes text = read_whole(file, xl::most_text_bytes, "a system");
            xl::System system = xl::read_system(text, file.name(), options_.given_field());
            (void)company_.broadcast(std::move(text));
            return system;
        }
        return xl::read_system(company_.broadcast({}), options_.input, options_.given_field());
    }

    /// Other wishes lead to another name, and leave the work of these alone.
    void name_checkpoint(const xl::System& input) {
        const auto code = [](const auto& wish) { return wish ? static_cast<uint64_t>(*wish) + 1 : 0; };
        const xl::Key name =
            xl::key_of(input, {controls_.seed, code(wishes_.method), code(wishes_.guesses),
                               code(wishes_.degree), code(wishes_.algebra), code(options_.slices)});
        try {
            path_ = fmt::format("{}/xl-{}.checkpoint", state_folder(), io::to_hex(name));
        } catch (const Error& error) {
            options_.warn(fmt::format("this run keeps no checkpoint: {}", error.what()));
        }
    }

    /// All that the files hold, if there are any.
    [[nodiscard]] std::optional<xl::Checkpoint> load(const xl::Key& subject) const {
        std::vector<std::string> paths = options_.slice_files;
        if (std::error_code error; std::filesystem::file_size(path_, error) > 0 && !error) {
            paths.push_back(path_);
        }
        std::optional<xl::Checkpoint> all;
        for (const std::string& path : company_.leads() ? paths : std::vector<std::string>()) {
            xl::Checkpoint one = read_checkpoint(path, subject);
            const xl::Choices& made = one.choices;
            if (!wishes_.keeping(made) || options_.slices.value_or(made.slices) != made.slices ||
                (all && all->choices != made)) {
                fail(Fault::bad_input, "{}: it was made for {} slices, {} guesses and {}, unlike {}", path,
                     made.slices, made.guesses,
                     made.degree != 0 ? fmt::format("degree {}", made.degree) : "no XL",
                     all ? paths[0] : "this run");
            }
            if (!all) {
                all = {subject, made};
            }
            all->merge(std::move(one));
        }
        if (company_.team().size() == 1) {
            return all;
        }
        const Bytes bytes = company_.broadcast(all ? all->bytes() : Bytes());
        return bytes.empty() ? std::nullopt : std::optional(xl::Checkpoint::parse(bytes));
    }

    [[nodiscard]] static xl::Checkpoint read_checkpoint(const std::string& path, const xl::Key& subject) {
        io::InputFile file(path);
        xl::Checkpoint checkpoint = located(
            file.name(), [&] { return xl::Checkpoint::parse(file.read_all(SIZE_MAX / 4, "a checkpoint")); });
        if (checkpoint.subject != subject) {
            fail(Fault::bad_input, "{}: it belongs to another system or another --seed", file.name());
        }
        return checkpoint;
    }

    /// A checkpoint that cannot be written ends the run only if it was asked for, and has never been written.
    void save(const xl::Checkpoint& checkpoint, bool must_succeed) {
        try {
            io::OutputFile file(path_);
            checkpoint.write(file);
            file.commit();
            is_saved_ = true;
        } catch (const Error& error) {
            if (must_succeed) {
                throw;
            }
            options_.warn(fmt::format("the work is not saved: {}", error.what()));
            is_saved_ = false;
        }
    }

    [[nodiscard]] xl::Outcome search(const xl::System& input, const xl::Plan& plan, xl::Checkpoint checkpoint,
                                     bool is_unasked) {
        controls_.must_stop = [&] {
            return DeferredStop::is_asked() || watch_.seconds() >= options_.most_seconds;
        };
        if (company_.leads() && !path_.empty()) {
            save(checkpoint, !is_unasked);
            controls_.save = [&](const xl::Checkpoint& now) { save(now, verb_ == XlVerb::sequence); };
        }
        Progress progress(options_.quiet);
        progress.log_every(options_.progress_seconds);
        progress.log_if_launched(company_.team().size() > 1);
        std::optional<std::pair<double, double>> start;  // What was done at the first look, and when.
        if (company_.leads()) {
            controls_.warn = [&](std::string_view message) {
                progress.erase();
                options_.warn(std::string(message));
            };
            controls_.show = [&](std::string_view step, double done) {
                start = start && start->first <= done ? start : std::pair(done, watch_.seconds());
                const auto line = [&] {
                    if (done > 1) {
                        return fmt::format("{}: {:.3g} times as many as expected", step, done);
                    }
                    const double rate = (done - start->first) / (watch_.seconds() - start->second);
                    return fmt::format("{}: {:.1f}%{}", step, 100 * done,
                                       rate > 0 && done < 1 ? fmt::format(", {:.2g}%/s, {}", 100 * rate,
                                                                          format_time_left((1 - done) / rate))
                                                            : "");
                };
                progress.show(line);
            };
        }
        if (!path_.empty() || !company_.leads()) {
            stop_.emplace();
        }
        return xl::solve(input, wishes_, plan, controls_, std::move(checkpoint));
    }

    [[nodiscard]] bool is_over_limit(const xl::Outcome& outcome) const {
        return options_.all && outcome.interruption == Interruption::enough;
    }

    void write_solutions(io::OutputFile& out, const xl::Field& field, const xl::Outcome& outcome) const {
        const std::span<const xl::Point> points(outcome.solutions.data(),
                                                outcome.solutions.size() - (is_over_limit(outcome) ? 1 : 0));
        const bool gave_up = outcome.interruption && (options_.all || points.empty());
        std::string text;
        for (const xl::Point& point : points) {
            text += options_.json ? fmt::format("{}[{}]", text.empty() ? "" : ",", fmt::join(point, ","))
                                  : xl::write_point(field, point);
        }
        if (options_.json) {
            text =
                fmt::format(R"({{"format":"lanewise-xl/1","status":"{}","solutions":[{}],"seconds":{:.6f}}})"
                            "\n",
                            gave_up          ? "unfinished"
                            : points.empty() ? "no_solution"
                                             : "solved",
                            text, watch_.seconds());
        }
        // An old file is not replaced by nothing.
        if (!text.empty() || !gave_up) {
            out.write(as_bytes(text));
            out.commit();
        }
    }

    void conclude(const xl::Outcome& outcome, bool is_unasked) {
        stop_.reset();
        const std::string resumes = is_saved_ ? "; the same command goes on from " + path_ : "";
        if (outcome.interruption == Interruption::stopped) {
            report("stopped with the search unfinished" + resumes);
            DeferredStop::obey();
            throw AlreadyReported{Fault::undecided};
        }
        if (std::error_code ignored; is_unasked && !is_over_limit(outcome)) {
            std::filesystem::remove(path_, ignored);
        }
        if (outcome.interruption == Interruption::degree_too_low) {
            fail(Fault::undecided, "degree {} does not settle this system; raise --degree, or leave it out",
                 *wishes_.degree);
        }
        if (outcome.interruption == Interruption::slices_too_weak) {
            fail(Fault::undecided,
                 "these slices do not settle the system; make them with another --seed or a higher --degree");
        }
        if (is_over_limit(outcome)) {
            fail(Fault::undecided, "there are more than {} solutions; raise --limit{}",
                 outcome.solutions.size() - 1, is_saved_ ? ", and it goes on from " + path_ : "");
        }
        if (!outcome.interruption && outcome.solutions.empty()) {
            fail(Fault::rejected, "there is no solution");
        }
    }

    const XlOptions& options_;
    XlVerb verb_;
    const Company& company_;
    xl::Wishes wishes_;
    xl::Controls controls_;
    std::string path_;  ///< Of the checkpoint, if there is one.
    bool is_saved_ = false;
    Stopwatch watch_;
    std::optional<DeferredStop> stop_;
};

}  // namespace

void run_solver(const XlOptions& options, XlVerb verb) {
    if (options.slice >= options.slices && options.slice) {
        fail(Fault::bad_input, "slices count from 0, so --slice must be below --slices");
    }
    const Company company;
    Solving(options, verb, company).run();
}

}  // namespace lanewise::cli
