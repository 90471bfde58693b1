#include "bada55/hunt.hpp"

#include <cmath>

#include "bada55/ledger.hpp"
#include "bada55/sea.hpp"
#include "base/fail.hpp"
#include "base/stopwatch.hpp"
#include "base/threads.hpp"
#include "cuda/device.hpp"
#include "support/command.hpp"
#include "support/console.hpp"
#include "support/progress.hpp"
#include "support/ticker.hpp"

namespace lanewise::cli {
namespace {

constexpr double seconds_between_saves = 5;

/// Work that is under way at the time limit gets so long to end.
constexpr double seconds_of_grace = 5;

bada55::Shard shard_of(std::string_view text) {
    if (text.empty()) {
        return {};
    }
    const size_t slash = text.find('/');
    const auto number = to_number(text.substr(0, slash), 10);
    const auto count = slash == std::string_view::npos ? std::nullopt : to_number(text.substr(slash + 1), 10);
    if (!number || !count || *number >= *count || *count > 65536) {
        fail(Fault::bad_input, "--shard: it is like 0/4, from 0/N to N-1/N, with N up to 65536");
    }
    return {*number, *count};
}

uint64_t first_of(const Bada55Options& options, const bada55::Space& space) {
    if (options.from >= space.size) {
        fail(Fault::bad_input, "--from: the numbers end at {}", space.size - 1);
    }
    return options.from.value_or(0);
}

class Hunt {
public:
    Hunt(const bada55::Description& description, const Bada55Options& options, uint64_t wanted,
         const TakeFind& take)
        : options_(options),
          wanted_(wanted),
          take_(take),
          space_(bada55::Space::make(description)),
          means_(means_for(space_->most_bits, !options.no_pari)),
          shard_(shard_of(options.shard)),
          threads_(static_cast<unsigned>(options.threads.value_or(available_cpus()))),
          first_(first_of(options, *space_)),
          limit_(first_ + std::min(options.limit.value_or(UINT64_MAX), space_->size - first_)),
          outlook_(space_->outlook(means_.has_sea)),
          ledger_(options.checkpoint, description, shard_, first_),
          progress_(options.quiet) {
        progress_.log_every(options.progress_seconds);
        if (options.cuda) {
            means_.accelerator = gpu::make_seed_finder();
        }
    }

    std::optional<uint64_t> run() {
        hand_over();
        ledger_.save();
        announce();
        search();
        progress_.erase();
        if (!is_late_) {
            ledger_.advance(end(), {});
        }
        ledger_.save();
        if (ledger_.next() < end()) {
            fail(Fault::undecided, "the time is up at number {}; {}", ledger_.next(),
                 options_.checkpoint.empty() ? "--from goes on from there" : "the same command goes on");
        }
        if (shard_.count == 1) {
            return end() - first_;
        }
        if (!options_.quiet) {
            report("this shard is done; once all are, the same command without --shard writes the result");
        }
        return std::nullopt;
    }

private:
    void search() {
        std::atomic<bool> is_over = false;
        const Ticker ticker([&] {
            if (clock_.seconds() > options_.most_seconds + seconds_of_grace) {
                is_late_ = is_over = true;
            }
        });
        bada55::search(
            *space_, means_, shard_, ledger_.next(), end(), threads_,
            [&](uint64_t next, const std::vector<bada55::Find>& finds) { return watch(next, finds); },
            is_over);
    }

    /// Some rules and patterns exclude each other, in ways that no forecast sees.
    void doubt(uint64_t next) {
        const double expected =
            static_cast<double>(next - first_) * outlook_.chance / static_cast<double>(shard_.count);
        if (ledger_.finds().empty() && expected > 50 && !std::exchange(has_doubted_, true)) {
            progress_.erase();
            report("about 50 should have been found by now; there may be none");
        }
    }

    /// Nothing after the last find that is wanted can matter, whichever shard has made it.
    [[nodiscard]] uint64_t end() const {
        return ledger_.finds().size() < wanted_ ? limit_
                                                : std::min(limit_, ledger_.finds()[wanted_ - 1].position + 1);
    }

    void hand_over() {
        const std::vector<bada55::Find>& finds = ledger_.finds();
        while (shard_.count == 1 && taken_ < finds.size() &&
               finds[taken_].position < std::min(ledger_.next(), end())) {
            progress_.erase();
            take_(*space_, finds[taken_++]);
        }
    }

    /// A search has no memory: what is done without a find brings the next no nearer.
    [[nodiscard]] double positions_left() const {
        const auto missing =
            static_cast<double>(wanted_ - std::min<uint64_t>(wanted_, ledger_.finds().size()));
        const auto all = static_cast<double>(end() - std::min(ledger_.next(), end()));
        // The size of a sequence of seeds is no real end.
        return missing == 0 ? all : std::min(missing / outlook_.chance, limit_ == pow2(63) ? INFINITY : all);
    }

    void announce() const {
        if (space_->expects_first && !options_.quiet &&
            (first_ != 0 || wanted_ != 1 || space_->describe(0).text("vulnerability") != "none")) {
            report("this may pass over secure curves, and an audit accepts only the procedure's first");
        }
        const double seconds =
            positions_left() * outlook_.seconds / threads_ / static_cast<double>(shard_.count);
        if (seconds > seconds_in_a_year || (seconds > 60 && !options_.quiet)) {
            report(fmt::format("expect {:.2g} tries, and very roughly {}{}", positions_left(),
                               format_duration(seconds),
                               options_.cuda                 ? " without the GPU"
                               : options_.checkpoint.empty() ? "; --checkpoint would save the work"
                                                             : ""));
        }
    }

    uint64_t watch(uint64_t next, const std::vector<bada55::Find>& finds) {
        ledger_.advance(next, finds);
        const double now = clock_.seconds();
        if (now >= next_save_ || (!finds.empty() && wanted_ != UINT64_MAX)) {
            ledger_.save();
            next_save_ = now + seconds_between_saves;
        }
        hand_over();
        progress_.show([&] {
            const double rate = static_cast<double>(next - resumed_at_) / now;
            return fmt::format("{} tried, {:.3g}/s, {}; {} found", next - first_, rate,
                               format_time_left(positions_left() / rate), ledger_.finds().size());
        });
        doubt(next);
        if (now >= options_.most_seconds) {
            is_late_ = true;
        }
        return is_late_ ? next : end();
    }

    const Bada55Options& options_;
    uint64_t wanted_;
    const TakeFind& take_;
    std::unique_ptr<bada55::Space> space_;
    bada55::Means means_;
    bada55::Shard shard_;
    unsigned threads_;
    uint64_t first_;
    uint64_t limit_;
    bada55::Outlook outlook_;
    Ledger ledger_;
    Progress progress_;
    Stopwatch clock_;
    uint64_t resumed_at_ = ledger_.next();
    size_t taken_ = 0;
    double next_save_ = seconds_between_saves;
    std::atomic<bool> is_late_ = false;
    bool has_doubted_ = false;
};

}  // namespace

std::optional<uint64_t> hunt(const bada55::Description& description, const Bada55Options& options,
                             uint64_t wanted, const TakeFind& take) {
    return Hunt(description, options, wanted, take).run();
}

}  // namespace lanewise::cli
