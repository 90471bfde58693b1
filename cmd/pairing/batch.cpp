// The verbs. Each thread takes some lines and gives them to the lanes together, or takes a piece of a long
// one.
#include "base/fail.hpp"
#include "base/in_order.hpp"
#include "crypto/pairing/encoding.hpp"
#include "crypto/pairing/evaluate.hpp"
#include "io/input_file.hpp"
#include "pairing/answers.hpp"
#include "pairing/hex_lines.hpp"
#include "pairing/options.hpp"
#include "support/failures.hpp"
#include "support/key_guard.hpp"
#include "support/output.hpp"
#include "support/progress.hpp"

namespace lanewise::pairing {
namespace {

// These bound the memory, and are small enough to keep all threads busy on a short file.
constexpr size_t piece_bytes = 64 * pair_bytes;
constexpr size_t most_pieces = 32;
constexpr unsigned most_threads = 32;

/// What a piece has come to. That of a long line of pairs has a product, unless it has an error.
struct Outcome {
    Piece piece;
    Answer answer = {};
    std::optional<Product> product = {};
};

/// Only unbroken hex is cut or padded. Among words, one too many or too few is a mistake.
bn::Flaw find_flaw_in_length(Operation operation, const Piece& last) {
    const uint64_t size = last.offset + last.bytes.size();
    if (takes_pairs(operation) || operation == Operation::validate) {
        return takes_pairs(operation) ? bn::find_flaw_in_length(size) : bn::find_flaw_in_member_length(size);
    }
    using enum Operation;
    const size_t point = operation == g1_add || operation == g1_mul ? G1::size : G2::size;
    const size_t wanted = point + (operation == g1_add || operation == g2_add ? point : 32);
    if (last.has_blanks && size != wanted) {
        return fmt::format("the length is wrong: its words have {} bytes, and not {}", size, wanted);
    }
    return std::nullopt;
}

/// The stream of base/in_order.hpp.
class Batch {
public:
    struct Worker {
        const Batch& batch;

        explicit Worker(const Batch& owner) : batch(owner) {}
        [[nodiscard]] std::vector<Outcome> run(std::vector<Piece> pieces) const { return batch.work(pieces); }
    };

    Batch(const Options& options, Operation operation, io::InputFile& in, io::OutputFile& out)
        : options_(options),
          operation_(operation),
          in_(in),
          lines_(in, piece_bytes),
          out_(out),
          progress_("inputs", std::nullopt, options.quiet || out.is_terminal()) {}

    std::optional<std::vector<Piece>> take() {
        std::vector<Piece> pieces = located(in_.name(), [&] { return lines_.next(most_pieces); });
        return pieces.empty() ? std::nullopt : std::optional(std::move(pieces));
    }

    void deliver(std::vector<Outcome> outcomes) {
        is_empty_ = false;
        SecretBytes text;
        for (Outcome& outcome : outcomes) {
            const Piece piece = std::move(outcome.piece);
            progress_.advance(takes_pairs(operation_) ? piece.bytes.size() / pair_bytes
                              : piece.is_last         ? 1
                                                      : 0);
            gather(std::move(outcome), piece.offset == 0);
            if (piece.is_last) {
                const Answer answer = conclude(piece);
                append_answer(text, piece.line, answer, options_.json);
                if (!answer.error.empty()) {
                    failures_.note(piece.line, Fault::bad_input, answer.error);
                } else if (is_no(answer)) {
                    failures_.note(piece.line, Fault::rejected, "the product of the pairings is not 1");
                }
            }
        }
        out_.write(text);
    }

    void cancel() { lines_.cancel(); }

    /// Throws if any line has failed. Silence is no verdict: whatever should have written the input may have
    /// failed.
    void finish() {
        progress_.erase();
        if (is_empty_ && (operation_ == Operation::check || operation_ == Operation::validate)) {
            fail(Fault::bad_input, "{}: there is nothing to judge", in_.name());
        }
        failures_.report(in_.name());
    }

private:
    [[nodiscard]] std::vector<Outcome> work(std::vector<Piece>& pieces) const {
        std::vector<Outcome> outcomes;
        outcomes.reserve(pieces.size());
        std::vector<ByteView> inputs;
        std::vector<Answer*> places;
        for (Piece& next : pieces) {
            auto& [piece, answer, product] = outcomes.emplace_back(Outcome{std::move(next)});
            if (takes_pairs(operation_) && (piece.offset != 0 || !piece.is_last)) {
                try {
                    product.emplace(options_.curve).add_encoded(piece.bytes, 1 + piece.offset / pair_bytes);
                } catch (const Error& error) {
                    answer.error = error.what();
                }
            } else if (piece.offset == 0 && piece.error.empty()) {
                inputs.emplace_back(piece.bytes);
                places.push_back(&answer);
            }
        }
        for (size_t i = 0;
             Answer & answer : evaluate(options_.curve, operation_, inputs, options_.exponent)) {
            *places[i++] = std::move(answer);
        }
        return outcomes;
    }

    /// The first error of a line stands.
    void gather(Outcome outcome, bool begins_line) {
        if (begins_line || (line_.answer.error.empty() && !outcome.answer.error.empty())) {
            line_ = std::move(outcome);
        } else if (line_.product && line_.answer.error.empty()) {
            line_.product->add(*outcome.product);
        }
    }

    /// A fault of the text comes first, and then one of the length, however long the line is.
    [[nodiscard]] Answer conclude(const Piece& last) {
        const bn::Flaw flaw = last.error.empty() ? find_flaw_in_length(operation_, last) : last.error;
        if (flaw) {
            return {{}, *flaw};
        }
        if (line_.product && line_.answer.error.empty()) {
            SecretBytes& bytes = line_.answer.bytes;
            if (operation_ == Operation::check) {
                bytes.resize(32);
                bytes.back() = line_.product->is_one() ? 1 : 0;
            } else {
                const Gt value = line_.product->value(options_.exponent);
                bytes.assign(value.bytes().begin(), value.bytes().end());
            }
        }
        return std::move(line_.answer);
    }

    const Options& options_;
    Operation operation_;
    io::InputFile& in_;
    HexLines lines_;
    Sink& out_;
    cli::Progress progress_;
    Outcome line_;  ///< What the pieces of the current line have come to.
    cli::Failures failures_;
    bool is_empty_ = true;
};

io::OutputOptions output_options(const Options& options) {
    cli::refuse_replacing_secret_key(options.output, options.force);
    return {.secret = options.secret, .replace = options.force || !options.secret};
}

}  // namespace

void run_batch(const Options& options, Operation operation) {
    cli::refuse_overwriting(options.output, {&options.input, 1}, "the input");
    io::InputFile in(options.input);
    io::OutputFile out(options.output, output_options(options));
    Batch batch(options, operation, in, out);
    InOrder<Batch>::run(batch, static_cast<unsigned>(std::min<uint64_t>(
                                   options.threads.value_or(available_cpus()), most_threads)));
    out.commit();
    batch.finish();
}

void run_params(const Options& options) {
    io::OutputFile out(options.output, output_options(options));
    out.write(describe_curve(options.curve, options.json));
    out.commit();
}

}  // namespace lanewise::pairing
