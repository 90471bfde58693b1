// Tags of files, and checks of lists of them.
#include "io/text_stream.hpp"
#include "mac/tag_list.hpp"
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

    void check_lists() {
        std::ranges::for_each(options_.operands, [&](const std::string& path) { check_list(path); });
        out_.commit();
        if (wrong_ + unreadable_ + malformed_ != 0) {
            fail(malformed_ != 0 ? Fault::bad_input : Fault::rejected,
                 "of {} listed, {} did not match and {} could not be read{}", listed_, wrong_, unreadable_,
                 malformed_ == 0 ? "" : fmt::format("; malformed lines: {}", malformed_));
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
            report(error.what());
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

    void check_list(const std::string& path) {
        io::InputFile file(path);
        io::PlainText text(file);
        io::TextBlocks blocks(text, {1, 1, size_t{64} << 10});
        const uint64_t before = listed_ + malformed_;
        while (const std::optional<io::TextBlock> block =
                   located(file.name(), [&] { return blocks.next(); })) {
            std::string_view rest = block->text;
            for (uint64_t number = block->first_line; !rest.empty(); ++number) {
                const std::string_view line = rest.substr(0, rest.find('\n'));
                rest.remove_prefix(std::min(rest.size(), line.size() + 1));
                check_line(line, fmt::format("{}:{}", file.name(), number));
            }
        }
        if (listed_ + malformed_ == before) {
            fail(Fault::bad_input, "{}: it lists no file", file.name());
        }
    }

    void check_line(std::string_view line, const std::string& place) {
        constexpr uint64_t malformed_at_first = 10;
        std::optional<ListEntry> entry;
        try {
            entry = ListEntry::parse(line);
            if (entry && is_stdin(entry->name) && std::exchange(stdin_taken_, true)) {
                fail(Fault::bad_input, "it names standard input, which is already in use");
            }
        } catch (const Error& error) {
            report(fmt::format("{}: {}", place, error.what()));
            if (++malformed_ == malformed_at_first && listed_ == 0) {
                fail(Fault::bad_input, "{}: this is no list of tags", place);
            }
            return;
        }
        if (entry) {
            check_entry(*entry);
        }
    }

    void check_entry(const ListEntry& entry) {
        if (++listed_ > 1 && tagger_.is_one_time()) {
            fail_second_input();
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
    uint64_t malformed_ = 0;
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
