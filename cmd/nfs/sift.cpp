// Survivors in, relations out.
#include <charconv>
#include <filesystem>

#include "base/in_order.hpp"
#include "base/stopwatch.hpp"
#include "nfs/complaints.hpp"
#include "nfs/journal.hpp"
#include "nfs/stats.hpp"
#include "support/console.hpp"
#include "support/output.hpp"
#include "support/progress.hpp"
#include "support/ticker.hpp"

namespace lanewise::nfs {
namespace {

constexpr double seconds_between_checkpoints = 2;

double parse_yield(const std::string& text) {
    double yield = 0;
    const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), yield);
    if (error != std::errc() || stop != text.data() + text.size() || !cofactor::is_yield(yield)) {
        fail(Fault::bad_input, "--yield takes a share above 0 and up to 1, such as 0.95, not '{}'", text);
    }
    return yield;
}

cofactor::Job load_job(const Options& options) {
    io::InputFile file(options.poly);
    Bytes start(cofactor::max_job_bytes);
    start.resize(io::read_fully(file, start));
    return cofactor::read_job(start, file.name(), options.bounds);
}

/// What a resumed run must share with the last.
std::string identify(const cofactor::Job& job, double yield) {
    std::string text = fmt::format("{}", yield);
    for (const cofactor::Side& side : job) {
        text += fmt::format("\n{} {} {}", side.lim, side.lpb, side.mfb);
        for (const arith::Integer& coefficient : side.polynomial) {
            text += ' ' + coefficient.get_str();
        }
    }
    return text;
}

/// Empty unless the output can be resumed.
std::string checkpoint_of(const Options& options) {
    if (options.follow.empty() || !io::is_replaced_whole(options.output)) {
        if (!options.checkpoint.empty()) {
            fail(Fault::bad_input, "--checkpoint needs -o with a regular file");
        }
        return "";
    }
    return options.checkpoint.empty() ? options.output + ".checkpoint" : options.checkpoint;
}

void refuse_clashes(const Options& options, const std::string& checkpoint) {
    std::vector<std::string> inputs = options.operands;
    if (inputs.empty()) {
        inputs.push_back(options.follow.empty() ? "-" : options.followed(0));
    }
    inputs.push_back(options.poly);
    cli::refuse_sharing_stdin(inputs);
    std::vector<std::filesystem::path> outputs;
    for (const std::string& output : {options.output, options.stats, checkpoint}) {
        if (output.empty()) {
            continue;
        }
        cli::refuse_overwriting(output, inputs, "an input");
        const auto path = std::filesystem::weakly_canonical(std::filesystem::absolute(output));
        if (!options.follow.empty() &&
            path.extension().string().find_first_not_of(".0123456789") == std::string::npos &&
            path.has_extension() &&
            path.parent_path() / path.stem() ==
                std::filesystem::weakly_canonical(std::filesystem::absolute(options.follow))) {
            fail(Fault::bad_input, "{}: the siever writes a file of that name; write to another", output);
        }
        if (std::ranges::count(outputs, path) != 0 && (output == "-" || io::is_replaced_whole(output))) {
            fail(Fault::bad_input, "{}: the relations, --stats and --checkpoint each need their own file",
                 output);
        }
        outputs.push_back(path);
    }
}

class Sifting {
public:
    struct Result {
        Block block;
        cofactor::Harvest harvest;
    };

    class Worker {
    public:
        explicit Worker(const Sifting& run)
            : job_(run.job_),
              device_(run.options_.make_device()),
              sifter_(job_, {run.yield_, !run.options_.stats.empty()}, *device_) {}

        Result run(Block block) {
            cofactor::Harvest found = harvest(sifter_, job_, block.text, block.first_line, block.header);
            return {std::move(block), std::move(found)};
        }

    private:
        const cofactor::Job& job_;
        std::unique_ptr<factor::Device> device_;
        cofactor::Sifter sifter_;
    };

    explicit Sifting(const Options& options)
        : options_(options),
          yield_(parse_yield(options.yield)),
          job_(load_job(options)),
          journal_(open_journal()),
          next_(journal_ ? journal_->checkpoint().next : Position()),
          inputs_(options, next_),
          complaints_(options.poly, journal_ ? journal_->checkpoint().bad_lines : 0),
          progress_(cli::Progress::bytes, inputs_.size(), options.quiet) {
        progress_.log_every(options.progress_seconds);
        if (!journal_) {
            output_.emplace(options.output);
        }
        if (!options.stats.empty() && io::is_replaced_whole(options.stats)) {
            (void)io::OutputFile(options.stats);  // Fail now, and not at the end.
        }
        progress_.advance(0);
    }

    /// Whatever stops it, the relations that were found are kept.
    void run() {
        try {
            work();
            progress_.erase();
            complaints_.finish();
        } catch (const Error& error) {
            if (output_ && !output_failed_ && tally_.relations() != 0) {
                output_->commit();
            }
            throw;
        }
        if (output_) {
            output_->commit();
        }
        save(true);
        inputs_.check_leftovers();
        if (const uint64_t count = complaints_.count(); count != 0) {
            fail(Fault::bad_input, "{} bad {} skipped; all others were processed", count,
                 count == 1 ? "line was" : "lines were");
        }
    }

    std::optional<Block> take() { return inputs_.take(); }
    void cancel() { inputs_.cancel(); }

    void deliver(const Result& result) {
        const std::scoped_lock lock(mutex_);
        unsaved_ = false;  // If this fails half way, nothing more may be saved.
        const auto& [block, found] = result;
        if (!found.bad_lines.empty() || (output_ && output_->is_terminal())) {
            progress_.erase();
        }
        output_failed_ = true;
        journal_ ? journal_->write(found.relations) : output_->write(as_bytes(found.relations));
        output_failed_ = false;
        tally_ += found.tally;
        complaints_.add(block.name, found);
        next_ = block.next;
        unsaved_ = !options_.follow.empty();
        keep_up(block.text.size());
    }

private:
    /// A followed siever may be silent for long, and the last of its files must not wait for the next.
    void work() {
        const cli::Ticker ticker([this] {
            const std::scoped_lock lock(mutex_);
            try {
                keep_up(0);
            } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch)
                // The next block, or the end, meets the same error and reports it.
            }
        });
        InOrder<Sifting>::run(*this, options_.threads());
    }

    void keep_up(size_t input_bytes) {
        const bool due = since_saved_.seconds() >= seconds_between_checkpoints;
        if (unsaved_ && (due || (journal_ && journal_->is_overdue()))) {
            save(false);
        }
        const auto relations = static_cast<double>(tally_.relations());
        const bool waiting = !options_.follow.empty() && next_.offset == 0;
        progress_.advance(
            input_bytes,
            waiting ? "waiting for " + cli::printable(options_.followed(next_.file))
                    : fmt::format("{} relations, {:.0f}/s", relations, relations / watch_.seconds()));
    }

    [[nodiscard]] std::optional<Journal> open_journal() const {
        const std::string checkpoint = checkpoint_of(options_);
        if (checkpoint.empty()) {
            return std::nullopt;
        }
        return Journal(options_, checkpoint, identify(job_, yield_));
    }

    void save(bool last) {
        if (journal_) {
            journal_->save(next_, complaints_.count());
        }
        if (last || io::is_replaced_whole(options_.stats)) {
            write_stats(options_, tally_, yield_, complaints_.count(), watch_.seconds());
        }
        since_saved_.lap();
        unsaved_ = false;
    }

    const Options& options_;
    double yield_;
    cofactor::Job job_;
    std::optional<Journal> journal_;
    std::optional<io::OutputFile> output_;
    bool output_failed_ = false;
    Position next_;
    Inputs inputs_;
    Complaints complaints_;
    cli::Progress progress_;
    cofactor::Tally tally_;
    Stopwatch watch_;
    Stopwatch since_saved_;
    bool unsaved_ = false;
    std::mutex mutex_;  // Between `deliver` and the ticker.
};

}  // namespace

void sift(const Options& options) {
    if (options.poly.empty()) {
        fail(Fault::bad_input, "it needs --poly FILE, or --factor; see nfs-cofactor --help");
    }
    refuse_clashes(options, checkpoint_of(options));
    Sifting(options).run();
}

}  // namespace lanewise::nfs
