#include "lanewise/auth256.hpp"

#include "base/fail.hpp"
#include "mac/options.hpp"
#include "support/command.hpp"
#include "support/symmetric_key.hpp"

namespace lanewise::cli {
namespace {

void run(MacOptions& o) {
    if (o.keygen) {
        write_symmetric_key(o.output, auth256::key_bytes, o.force);
        return;
    }
    if (o.key_file.empty()) {
        fail(Fault::bad_input, "it needs --key-file KEY; make one with auth256 --keygen -o KEY");
    }
    if (o.operands.empty()) {
        o.operands = {"-"};
    }
    run_mac(o);
}

void declare(Command tool, MacOptions& o) {
    const std::initializer_list<Option> of_tags = {
        tool.list("FILE", "FILE", o.operands, "The inputs; standard input if absent or -"),
        tool.text("--key-file", "KEY", o.key_file, "32 bytes, in hex or raw; for --mode raw, many raw bytes"),
        tool.flag("-c,--check", o.check, "The inputs are lists of tags: verify the files that they name"),
        tool.text("--mode", "NAME", o.mode, "file, the default; or for one input, wc or raw")
            .offers({"file", "wc", "raw"}),
        tool.text("--nonce", "HEX", o.nonce, "24 bytes. With wc it must never repeat"),
        tool.number("--layout", o.layout, 1, auth256::max_layout, "For raw: the parameter b; by default 256"),
        tool.text("--pad-file", "FILE", o.pad_file, "For raw: a one-time pad of 32 bytes"),
        tool.flag("--json", o.json, "Write JSON Lines")};
    tool.flag("--keygen", o.keygen, "Make a key").excludes(of_tags);
    tool.output_flags(o.output, o.force);
    tool.flag("-q,--quiet", o.quiet, "Show no progress, and no line for a file that is OK");
    tool.threads_flag(o.threads);
    tool.backend_flag();
    tool.examples(
        "  auth256 --keygen -o key\n"
        "  auth256 --key-file key *.tar > tags\n"
        "  auth256 --key-file key --check tags");
    tool.action([&] { run(o); });
}

}  // namespace
}  // namespace lanewise::cli

int main(int argc, char** argv) {
    lanewise::cli::MacOptions options;
    return lanewise::cli::run_tool(
        argc, argv, "auth256", "Writes and checks 256-bit authentication tags of files.",
        [&](lanewise::cli::Command tool) { lanewise::cli::declare(tool, options); });
}
