#include "sums/run.hpp"

#include "sums/list_reader.hpp"
#include "support/command.hpp"
#include "support/console.hpp"
#include "support/key_guard.hpp"
#include "support/output.hpp"

namespace lanewise::cli {
namespace {

class Run {
public:
    Run(const SumOptions& options, const ListFormat& format, Summer& summer, bool stdin_taken)
        : options_(options),
          format_(format),
          summer_(summer),
          out_(options.output),
          stdin_taken_(stdin_taken) {}

    /// A file that cannot be read is reported, and the others go on.
    void write_sums() {
        for (const std::string& name : options_.operands) {
            reading(name, [&] {
                const ListEntry entry = {summer_.sum(name), name};
                line_ = options_.json ? format_.json(entry) : entry.text();
            });
            write_line();
        }
        if (unreadable_ != 0) {
            throw AlreadyReported{Fault::system};
        }
        out_.commit();
    }

    /// Neither a bad line nor a bad list stops it.
    void check_lists() {
        for (const std::string& path : options_.operands) {
            ListReader list(path, format_);
            while (const std::optional<ListEntry> entry = next_entry(list)) {
                check_entry(*entry);
            }
        }
        out_.commit();
        if (listed_ == 0 && list_fault_) {
            throw AlreadyReported{*list_fault_};
        }
        if (wrong_ + unreadable_ != 0 || list_fault_) {
            fail(list_fault_.value_or(Fault::rejected),
                 "of {} listed, {} did not match and {} could not be read{}", listed_, wrong_, unreadable_,
                 list_fault_ ? "; some of the lists could not be used" : "");
        }
    }

private:
    void reading(const std::string& name, const std::function<void()>& action) {
        try {
            action();
        } catch (const Error& error) {
            if (error.fault() != Fault::system) {
                throw;
            }
            report(std::string(error.what()) + (name.ends_with(' ') ? "; the name ends in a space" : ""));
            ++unreadable_;
        }
    }

    /// A name must not command a terminal.
    void write_line() {
        if (out_.is_terminal() && !line_.empty()) {
            line_.pop_back();
            line_ = printable(line_) + '\n';
        }
        out_.write(as_bytes(std::exchange(line_, {})));
    }

    std::optional<ListEntry> next_entry(ListReader& list) {
        for (;;) {
            try {
                std::optional<ListEntry> entry = list.next();
                if (entry && is_stdin(entry->name) && std::exchange(stdin_taken_, true)) {
                    fail(Fault::bad_input, "{}: it names standard input, which is already in use",
                         list.place());
                }
                return entry;
            } catch (const Error& error) {
                report(error.what());
                list_fault_ = std::max(error.fault(), list_fault_.value_or(Fault::bad_input));
            }
        }
    }

    void check_entry(const ListEntry& entry) {
        summer_.admit(++listed_);
        if (options_.output != "-") {
            refuse_overwriting(options_.output, {&entry.name, 1}, "a listed file");
        }
        std::optional<bool> matches;
        reading(entry.name, [&] { matches = summer_.matches(entry); });
        wrong_ += matches == false ? 1 : 0;
        if (options_.quiet && matches == true) {
            return;
        }
        if (options_.json) {
            line_ = format_.verdict(entry.name, !matches ? "unreadable" : *matches ? "ok" : "mismatch");
        } else {
            line_ = line_with_name("", entry.name,
                                   !matches   ? ": FAILED open or read"
                                   : *matches ? ": OK"
                                              : ": FAILED");
        }
        write_line();
    }

    const SumOptions& options_;
    const ListFormat& format_;
    Summer& summer_;
    io::OutputFile out_;
    std::string line_;
    bool stdin_taken_;
    uint64_t listed_ = 0;
    uint64_t wrong_ = 0;
    uint64_t unreadable_ = 0;
    std::optional<Fault> list_fault_;
};

}  // namespace

void run_sums(const SumOptions& options, std::span<const std::string> other_inputs, const ListFormat& format,
              Summer& summer) {
    if (options.output != "-") {
        refuse_overwriting(options.output, options.operands, "an input");
    }
    refuse_replacing_secret_key(options.output, options.force);
    summer.admit(options.operands.size());
    Run run(options, format, summer,
            std::ranges::any_of(options.operands, is_stdin) || std::ranges::any_of(other_inputs, is_stdin));
    options.check ? run.check_lists() : run.write_sums();
}

}  // namespace lanewise::cli
