// The verbs on JSON Lines. Each thread takes a block of lines, and gives them to the lanes together.
#include <malloc.h>

#include <mutex>

#include "base/append.hpp"
#include "base/in_order.hpp"
#include "io/hex.hpp"
#include "io/input_file.hpp"
#include "io/output_file.hpp"
#include "io/text.hpp"
#include "io/text_stream.hpp"
#include "lanewise/x25519.hpp"
#include "sandy/options.hpp"
#include "sandy/request.hpp"
#include "support/failures.hpp"
#include "support/json.hpp"
#include "support/progress.hpp"

namespace lanewise::sandy {
namespace {

// These bound the memory. A line has room for a message of 1 MiB.
constexpr size_t longest_line = (size_t{2} << 20) + 4096;
constexpr size_t block_bytes = size_t{64} << 10;
constexpr size_t most_lines = 512;
constexpr unsigned most_threads = 16;

using Request = std::vector<SecretBytes>;

struct Answer {
    SecretBytes json;  ///< Empty after an error.
    std::optional<Fault> fault;
    std::string why;
};

struct Operation {
    std::vector<Member> members;
    std::function<std::vector<Answer>(std::span<const Request>)> answer;
};

std::vector<Answer> multiply_all(std::span<const Request> requests) {
    SecretBytes scalars;
    Bytes points;
    for (const Request& request : requests) {
        append(scalars, request[0]);
        append(points, request[1]);
    }
    SecretBytes shared(scalars.size());
    const std::vector<size_t> refused = x25519::multiply_batch(shared, scalars, points);
    std::vector<Answer> answers(requests.size());
    for (size_t i = 0; i < answers.size(); ++i) {
        answers[i].json.reserve(80);
        append(answers[i].json, R"({"out":")");
        io::append_hex(answers[i].json, ByteView(shared).subspan(32 * i, 32));
        append(answers[i].json, "\"}\n");
    }
    for (const size_t i : refused) {
        answers[i] = {{}, Fault::bad_input, "\"u\" is a point of low order"};
    }
    return answers;
}

std::vector<Answer> verify_all(std::span<const Request> requests, ed25519::Rule rule) {
    std::vector<ed25519::SignedMessage> items;
    for (const Request& request : requests) {
        items.push_back({ByteView(request[0]).first<32>(), ByteView(request[1]).first<64>(), request[2]});
    }
    std::vector<Answer> answers;
    for (const ed25519::Verdict verdict : ed25519::verify_many(items, rule)) {
        Answer& answer = answers.emplace_back();
        if (verdict == ed25519::Verdict::valid) {
            append(answer.json, "{\"valid\":true}\n");
        } else {
            answer = {{}, Fault::rejected, std::string(to_string(verdict))};
            append(answer.json, fmt::format("{{\"valid\":false,\"reason\":\"{}\"}}\n", answer.why));
        }
    }
    return answers;
}

/// What some lines have come to.
struct Outcome {
    SecretBytes text;
    uint64_t lines = 0;
    cli::Failures failures;

    void add(uint64_t line, const Answer& answer) {
        ++lines;
        append(text, answer.json);
        if (answer.json.empty()) {
            append(text, cli::to_line({{"error", answer.why}, {"line", line}}));
        }
        if (answer.fault) {
            failures.note(line, *answer.fault, answer.why);
        }
    }
};

Outcome answer_block(const io::TextBlock& block, const Operation& operation) {
    std::vector<Request> requests;
    std::vector<std::pair<uint64_t, std::optional<Answer>>>
        lines;  // With the error of one that is no request.
    std::string_view rest = block.text;
    for (uint64_t number = block.first_line; !rest.empty(); ++number) {
        const std::string_view whole = rest.substr(0, rest.find('\n'));
        rest.remove_prefix(std::min(whole.size() + 1, rest.size()));
        const std::string_view line = io::trim(whole);
        if (line.starts_with('#') || line.starts_with("//") ||
            (line.empty() && whole.size() <= longest_line)) {
            continue;
        }
        try {
            if (whole.size() > longest_line) {
                fail(Fault::bad_input, "the line is too long; use sandy2x verify for a message over 1 MiB");
            }
            requests.push_back(read_request(line, operation.members));
            lines.emplace_back(number, std::nullopt);
        } catch (const Error& error) {
            lines.emplace_back(number, Answer{{}, error.fault(), error.what()});
        }
    }
    const std::vector<Answer> answers = operation.answer(requests);
    Outcome outcome;
    for (size_t next = 0; const auto& [number, error] : lines) {
        outcome.add(number, error ? *error : answers[next++]);
    }
    return outcome;
}

/// The stream of base/in_order.hpp.
class Batch {
public:
    struct Job {
        io::TextBlock block;
        std::unique_lock<std::mutex> turn;  ///< Long lines go one at a time.
    };

    struct Worker {
        const Batch& batch;

        explicit Worker(const Batch& owner) : batch(owner) {}

        [[nodiscard]] Outcome run(Job job) const {
            Outcome outcome = answer_block(job.block, batch.operation_);
            wipe(job.block.text.data(), job.block.text.size());
            return outcome;
        }
    };

    Batch(io::InputFile& in, Sink& out, Operation operation, unsigned threads, bool quiet)
        : in_(in),
          text_(in),
          blocks_(text_, {.shares = threads,
                          .least = block_bytes / 4,
                          .most = block_bytes,
                          .longest = longest_line,
                          .most_lines = most_lines}),
          out_(out),
          operation_(std::move(operation)),
          progress_("lines", std::nullopt, quiet) {}

    std::optional<Job> take() {
        std::optional<io::TextBlock> block = located(in_.name(), [&] { return blocks_.next(); });
        if (!block) {
            return std::nullopt;
        }
        const bool is_long = block->text.size() > 2 * block_bytes;
        return Job{std::move(*block),
                   is_long ? std::unique_lock(long_lines_) : std::unique_lock<std::mutex>()};
    }

    void deliver(const Outcome& outcome) {
        out_.write(outcome.text);
        failures_.note(outcome.failures);
        progress_.advance(outcome.lines);
    }

    void cancel() { text_.cancel(); }

    /// Throws if any line has failed.
    void finish() {
        progress_.erase();
        failures_.report(in_.name());
    }

private:
    io::InputFile& in_;
    io::PlainText text_;
    io::TextBlocks blocks_;
    Sink& out_;
    Operation operation_;
    cli::Progress progress_;
    std::mutex long_lines_;
    cli::Failures failures_;
};

void run_batch(const Options& options, Operation operation, bool secret) {
#ifdef M_MMAP_THRESHOLD
    // Otherwise glibc keeps the memory of a long line for every thread that has had one.
    mallopt(M_MMAP_THRESHOLD, 512 << 10);
    mallopt(M_TRIM_THRESHOLD, 1 << 20);
#endif
    options.check_paths({options.input});
    io::InputFile in(options.input);
    io::OutputFile out(options.output, {.secret = secret, .replace = options.force || !secret});
    const auto threads =
        static_cast<unsigned>(std::min<uint64_t>(options.threads.value_or(available_cpus()), most_threads));
    Batch batch(in, out, std::move(operation), threads, options.quiet || out.is_terminal());
    InOrder<Batch>::run(batch, threads);
    out.commit();
    batch.finish();
}

}  // namespace

void run_x25519_batch(const Options& options) {
    run_batch(options, {{{"scalar", 32}, {"u", 32}}, multiply_all}, true);
}

void run_verify_batch(const Options& options) {
    run_batch(options,
              {{{"pk", 32}, {"sig", 64}, {"msg", 0}},
               [&](std::span<const Request> requests) { return verify_all(requests, options.rule()); }},
              false);
}

}  // namespace lanewise::sandy
