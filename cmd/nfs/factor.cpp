// Numbers in, and the lines of coreutils' factor out.
#include <fmt/format.h>

#include <atomic>

#include "analysis/factor/complete.hpp"
#include "base/in_order.hpp"
#include "io/input_file.hpp"
#include "io/reordered_text.hpp"
#include "io/text.hpp"
#include "nfs/options.hpp"
#include "support/command.hpp"
#include "support/console.hpp"
#include "support/output.hpp"
#include "support/progress.hpp"

namespace lanewise::nfs {
namespace {

using arith::Integer;

constexpr std::string_view blanks = "\n \t\v\f";

struct Result {
    size_t input_bytes = 0;
    std::string lines;
    std::vector<std::pair<uint64_t, std::string>> bad_words;  ///< With their lines.
};

void append(std::string& text, uint64_t n) {
    const fmt::format_int digits(n);
    text.append(digits.data(), digits.size());
}

void append(std::string& text, const Integer& n) {
    n.fits_ulong_p() ? append(text, n.get_ui()) : void(text += n.get_str());
}

template <class Number>
void append_primes(std::string& text, const std::vector<Number>& primes, bool exponents) {
    for (auto first = primes.begin(); first != primes.end();) {
        const auto end = exponents ? std::upper_bound(first, primes.end(), *first) : first + 1;
        text += ' ';
        append(text, *first);
        if (end - first > 1) {
            text += '^' + std::to_string(end - first);
        }
        first = end;
    }
}

/// The word is a number with an optional plus.
bool read_number(Integer& n, std::string_view word) {
    return word.size() <= io::TextBlocks::longest_line &&
           arith::read_digits(n, word.substr(word.starts_with('+') ? 1 : 0));
}

class Factorer {
public:
    explicit Factorer(const Options& options)
        : exponents_(options.exponents),
          device_(options.make_device()),
          completer_(*device_, [this](const factor::Completer::Factors& factors) { write(factors); }) {}

    /// `offer` is called now and then, and may take the lines that are ready.
    Result run(const io::TextBlock& block, const std::function<void(io::ReorderedText&)>& offer) {
        Result result;
        result.input_bytes = block.text.size();
        uint64_t line = block.first_line;
        for (std::string_view rest = block.text; !rest.empty();) {
            const auto is_blank = [](char c) { return c <= ' ' && blanks.find(c) != std::string_view::npos; };
            const size_t size = std::min(
                static_cast<size_t>(std::ranges::find_if(rest, is_blank) - rest.begin()) + 1, rest.size());
            const std::string_view word = io::trim(rest.substr(0, size));
            if (read_number(number_, word)) {
                completer_.add(lines_.reserve(), number_);
            } else if (!word.empty()) {
                result.bad_words.emplace_back(line, word.substr(0, 40));
            }
            line += rest[size - 1] == '\n' ? 1 : 0;
            rest.remove_prefix(size);
        }
        while (completer_.advance()) {
            offer(lines_);
        }
        result.lines = lines_.take();
        return result;
    }

private:
    void write(const factor::Completer::Factors& factors) {
        line_.clear();
        append(line_, factors.number);
        line_ += ':';
        append_primes(line_, factors.small, exponents_);
        append_primes(line_, factors.large, exponents_);
        line_ += '\n';
        lines_.fill(factors.label, line_);
    }

    bool exponents_;
    std::unique_ptr<factor::Device> device_;
    factor::Completer completer_;
    io::ReorderedText lines_;
    Integer number_;
    std::string line_;
};

class Factoring {
public:
    struct Job {
        uint64_t number;
        io::TextBlock block;
    };

    class Worker {
    public:
        explicit Worker(Factoring& run) : run_(run), factorer_(run.options_) {}

        Result run(const Job& job) {
            return factorer_.run(job.block,
                                 [&](io::ReorderedText& lines) { run_.write_early(job.number, lines); });
        }

    private:
        Factoring& run_;
        Factorer factorer_;
    };

    Factoring(const Options& options, Source& source, std::optional<uint64_t> size)
        : options_(options),
          text_(source),
          blocks_(text_, shape_of(options)),
          output_(options.output),
          progress_(cli::Progress::bytes, size, options.quiet) {
        progress_.log_every(options.progress_seconds);
        progress_.advance(0);
    }

    /// Returns how many words were no numbers.
    uint64_t run() {
        InOrder<Factoring>::run(*this, options_.threads());
        output_.commit();
        return bad_words_;
    }

    std::optional<Job> take() {
        std::optional<io::TextBlock> block = located("standard input", [&] { return blocks_.next(); });
        return block ? std::optional(Job{taken_++, std::move(*block)}) : std::nullopt;
    }

    void cancel() { text_.cancel(); }

    void deliver(const Result& result) {
        const std::scoped_lock lock(mutex_);
        ++delivered_;
        progress_.erase();
        output_.write(as_bytes(result.lines));
        for (const auto& [line, word] : result.bad_words) {
            cli::report(fmt::format("standard input:{}: {}", line, complaint(word)));
            ++bad_words_;
        }
        progress_.advance(result.input_bytes);
    }

    static std::string complaint(std::string_view word) {
        return fmt::format("'{}' is not a natural number of up to {} decimal digits", word,
                           io::TextBlocks::longest_line);
    }

private:
    /// Keeps a hard number from holding back the answers before it.
    void write_early(uint64_t job, io::ReorderedText& lines) {
        if (job != delivered_) {
            return;
        }
        const std::scoped_lock lock(mutex_);
        if (const std::string ready = lines.take_ready(); !ready.empty()) {
            progress_.erase();
            output_.write(as_bytes(ready));
        }
        progress_.advance(0);
    }

    static io::TextBlocks::Shape shape_of(const Options& options) {
        io::TextBlocks::Shape shape = options.shape(1);
        shape.separators = blanks;
        return shape;
    }

    const Options& options_;
    io::PlainText text_;
    io::TextBlocks blocks_;
    io::OutputFile output_;
    cli::Progress progress_;
    uint64_t bad_words_ = 0;
    uint64_t taken_ = 0;
    std::atomic<uint64_t> delivered_ = 0;
    std::mutex mutex_;  // For the output and the progress.
};

}  // namespace

void factor_numbers(const Options& options) {
    uint64_t bad = 0;
    if (options.operands.empty() || options.operands == std::vector<std::string>{"-"}) {
        cli::refuse_overwriting(options.output, std::array<std::string, 1>{"-"}, "the input");
        io::InputFile input("-");
        bad = Factoring(options, input, input.size()).run();
    } else {
        std::string text;
        for (const std::string& operand : options.operands) {
            if (Integer n; read_number(n, io::trim(operand))) {
                text += operand + '\n';
            } else {
                cli::report(Factoring::complaint(operand.substr(0, 40)));
                ++bad;
            }
        }
        MemorySource input(as_bytes(text));
        Factoring(options, input, text.size()).run();
    }
    if (bad != 0) {
        throw cli::AlreadyReported{Fault::bad_input};
    }
}

}  // namespace lanewise::nfs
