// Tags of files, and checks of lists of them.
#include "mac/list_reader.hpp"
#include "mac/tagger.hpp"
#include "support/command.hpp"
#include "support/console.hpp"
#include "support/json.hpp"
#include "support/key_guard.hpp"
#include "support/output.hpp"

namespace lanewise::cli {
namespace {

class Run {
public:
    explicit Run(const MacOptions& options)
        : options_(options),
          tagger_(options),
          out_(options.output),
          stdin_taken_(std::ranges::any_of(options.inputs(), is_stdin)) {
        if (tagger_.is_one_time() && options.operands.size() > 1) {
            fail_second_input();
        }
    }

    /// A file that cannot be read is reported, and the others go on.
    void write_tags() {
        for (const std::string& name : options_.operands) {
            with_mac(name, [&](auth256::Mac mac) {
                const ListEntry entry = {mac.finish(), name};
                line_ = options_.json ? entry.json(options_.mode) : entry.text();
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
            ListReader list(path, options_.mode);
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
    [[noreturn]] void fail_second_input() const {
        fail(Fault::bad_input, "--mode {} takes one input, since a pad must never serve twice",
             options_.mode);
    }

    void with_mac(const std::string& name, const std::function<void(auth256::Mac)>& use) {
        try {
            tagger_.blaming_key([&] { use(tagger_.read(name)); });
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
        if (++listed_ > 1 && tagger_.is_one_time()) {
            fail_second_input();
        }
        if (options_.output != "-") {
            refuse_overwriting(options_.output, {&entry.name, 1}, "a listed file");
        }
        std::optional<bool> matches;
        with_mac(entry.name, [&](auth256::Mac mac) { matches = mac.verify(entry.tag); });
        wrong_ += matches == false ? 1 : 0;
        if (options_.quiet && matches == true) {
            return;
        }
        if (options_.json) {
            nlohmann::ordered_json object = object_for("lanewise-auth256-check/1", entry.name);
            object["status"] = !matches ? "unreadable" : *matches ? "ok" : "mismatch";
            line_ = to_line(object);
        } else {
            line_ = line_with_name("", entry.name,
                                   !matches   ? ": FAILED open or read"
                                   : *matches ? ": OK"
                                              : ": FAILED");
        }
        write_line();
    }

    const MacOptions& options_;
    Tagger tagger_;
    io::OutputFile out_;
    std::string line_;
    bool stdin_taken_;
    uint64_t listed_ = 0;
    uint64_t wrong_ = 0;
    uint64_t unreadable_ = 0;
    std::optional<Fault> list_fault_;
};

}  // namespace

void run_mac(const MacOptions& options) {
    refuse_sharing_stdin(options.inputs());
    refuse_overwriting(options.output, std::array{options.key_file, options.pad_file}, "a key file");
    if (options.output != "-") {
        refuse_overwriting(options.output, options.operands, "an input");
    }
    refuse_replacing_secret_key(options.output, options.force);
    Run run(options);
    options.check ? run.check_lists() : run.write_tags();
}

}  // namespace lanewise::cli
