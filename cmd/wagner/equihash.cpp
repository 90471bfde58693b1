// The verb that solves Equihash. Each thread takes a nonce at a time.
#include <fmt/ranges.h>

#include "base/append.hpp"
#include "base/fail.hpp"
#include "base/in_order.hpp"
#include "io/hex.hpp"
#include "support/console.hpp"
#include "support/key_guard.hpp"
#include "support/memory.hpp"
#include "support/output.hpp"
#include "support/progress.hpp"
#include "support/symmetric_key.hpp"
#include "support/values.hpp"
#include "wagner/options.hpp"

namespace lanewise::cli {
namespace {

/// The stream of base/in_order.hpp.
class Nonces {
public:
    struct Result {
        Bytes nonce;
        equihash::Solutions solutions;
    };

    struct Worker {
        Bytes input;
        equihash::Solver solver;

        explicit Worker(const Nonces& owner) : input(owner.input_), solver(owner.parameters_) {}

        [[nodiscard]] Result run(Bytes nonce) {
            const auto whole = concatenate<Bytes>({input, nonce});
            return {std::move(nonce), solver.solve(whole)};
        }
    };

    explicit Nonces(const WagnerOptions& options)
        : options_(options),
          parameters_(options.parameters()),
          input_(options.input.empty() ? Bytes() : parse_hex_flag("--input", options.input, 0)),
          nonce_(options.nonce.empty() ? Bytes(32) : parse_hex_flag("--nonce", options.nonce, 0)),
          left_(options.count.value_or(1)),
          out_(options.output),
          progress_("nonces", left_, options.quiet) {
        progress_.log_every(options.progress_seconds);
        if (nonce_.size() < 8 && left_ > uint64_t{1} << 8 * nonce_.size()) {
            fail(Fault::bad_input, "there are not {} nonces of {} bytes", left_, nonce_.size());
        }
    }

    /// A nonce counts up from its first byte.
    std::optional<Bytes> take() {
        if (left_ == 0) {
            return std::nullopt;
        }
        --left_;
        Bytes nonce = nonce_;
        for (size_t i = 0; i < nonce_.size() && ++nonce_[i] == 0;) {
            ++i;
        }
        return nonce;
    }

    void deliver(const Result& result) {
        const auto& [found, is_complete] = result.solutions;
        const std::string nonce = io::to_hex(result.nonce);
        std::string text;
        std::vector<std::string> indices;
        std::vector<std::string> encodings;
        for (const equihash::Solution& solution : found) {
            const std::string encoded = io::to_hex(equihash::encode(parameters_, solution));
            text += fmt::format("{} {}\n", nonce, encoded);
            indices.push_back(fmt::format("[{}]", fmt::join(solution, ",")));
            encodings.push_back(fmt::format(R"("{}")", encoded));
        }
        if (options_.json) {
            text = fmt::format(
                R"({{"format":"lanewise-equihash/1","nonce":"{}","complete":{},"solutions":[{}],"minimal":[{}]}})"
                "\n",
                nonce, is_complete, fmt::join(indices, ","), fmt::join(encodings, ","));
        }
        progress_.erase();
        out_.write(as_bytes(text));
        found_ += found.size();
        incomplete_ += is_complete ? 0 : 1;
        progress_.advance(1, fmt::format("{} solutions", found_));
    }

    void cancel() {}

    void finish() {
        progress_.erase();
        out_.commit();
        if (incomplete_ != 0 && (options_.exact || found_ == 0)) {
            fail(Fault::undecided,
                 "solutions may be missing: the lists of {} of the nonces outgrew their room, as k is large "
                 "for this n",
                 incomplete_);
        }
        if (found_ == 0) {
            fail(Fault::rejected, "there is no solution");
        }
    }

private:
    const WagnerOptions& options_;
    equihash::Parameters parameters_;
    Bytes input_;
    Bytes nonce_;
    uint64_t left_;
    io::OutputFile out_;
    Progress progress_;
    uint64_t found_ = 0;
    uint64_t incomplete_ = 0;
};

}  // namespace

void run_equihash(const WagnerOptions& options) {
    const auto each = static_cast<double>(equihash::Solver::memory_bytes(options.parameters()));
    const double memory = options.memory.empty()
                              ? available_memory()
                              : static_cast<double>(parse_size(options.memory, "--memory", 1));
    if (each > memory) {
        fail(Fault::system, "it needs {} of memory, and has only {}", format_bytes(each),
             format_bytes(memory));
    }
    // Unasked, it leaves half of the machine to others.
    const auto room = static_cast<uint64_t>(std::max(memory / each / (options.memory.empty() ? 2 : 1), 1.0));
    const uint64_t threads =
        std::min({options.threads.value_or(available_cpus()), options.count.value_or(1), room});

    refuse_replacing_secret_key(options.output, options.force);
    Nonces nonces(options);
    InOrder<Nonces>::run(nonces, static_cast<unsigned>(threads));
    nonces.finish();
}

}  // namespace lanewise::cli
