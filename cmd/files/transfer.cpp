#include "files/transfer.hpp"

#include "base/append.hpp"
#include "io/buffered_reader.hpp"
#include "io/text.hpp"
#include "support/console.hpp"
#include "support/key_guard.hpp"
#include "support/metered_source.hpp"

namespace lanewise::cli {
namespace {

/// All that is typed or pasted, up to the end of input or `last_line`. It is taken before anything is shown
/// or asked: else the echo would land inside the armor, and a prompt would take pasted lines for a
/// passphrase.
SecretBytes read_typed(io::InputFile& terminal, std::string_view last_line) {
    constexpr size_t limit = size_t{8} << 20;
    io::BufferedReader reader(terminal);
    SecretBytes text;
    for (;;) {
        const std::string_view line = reader.peek_line(limit);
        append(text, line);
        if (text.size() >= limit) {
            fail(Fault::bad_input, "{}: a terminal may give at most {} MiB; use a file", terminal.name(),
                 limit >> 20);
        }
        if (line.empty() || (!last_line.empty() && io::trim(line) == last_line)) {
            return text;
        }
        reader.skip(line.size());
    }
}

}  // namespace

void Transfer::declare(Command command) {
    command.text("IN", "FILE", input, "The input; standard input if absent or -");
    command.text("-o,--output", "FILE", output, "Write to FILE, which changes only if all goes well");
    command.flag("--force", force, "Let -o replace the input, or a secret key that is not in use");
    command.threads_flag(threads);
    command.backend_flag();
    command.flag("-q,--quiet", quiet, "Show no progress");
    command.flag("-v,--verbose", verbose, "Say at the end how much was done, and by which back end");
}

void Transfer::check_paths(std::vector<std::string> key_files) const {
    refuse_overwriting(output, key_files, "a key file");
    refuse_overwriting_input(output, input, force);
    refuse_replacing_secret_key(output, force);
    key_files.push_back(input);
    refuse_sharing_stdin(key_files);
}

void Transfer::run(io::OutputFile& out, io::InputFile& in, const Work& work) const {
    const age::Summary summary = [&] {
        TextOnly text(out);
        const SecretBytes typed = in.is_terminal() ? read_typed(in, last_typed_line) : SecretBytes();
        MemorySource from_terminal(typed);
        MeteredSource from_file(in, quiet || out.is_terminal());
        return work(out.is_terminal() ? static_cast<Sink&>(text) : out,
                    in.is_terminal() ? static_cast<Source&>(from_terminal) : from_file,
                    {.threads = static_cast<unsigned>(threads.value_or(0))});
    }();
    out.commit();
    if (verbose) {
        report(fmt::format("{} of plaintext, {} back end, {} thread{}",
                           format_bytes(static_cast<double>(summary.plaintext_bytes)),
                           to_string(summary.backend), summary.threads, summary.threads == 1 ? "" : "s"));
    }
}

}  // namespace lanewise::cli
