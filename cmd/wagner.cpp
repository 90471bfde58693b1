#include "support/command.hpp"
#include "wagner/options.hpp"

namespace lanewise::cli {
namespace {

void declare_common(Command verb, WagnerOptions& o) {
    verb.number("-n", o.n, 1, 9999, "The bits of a string; by default 200");
    verb.number("-k", o.k, 1, 9999, "A solution has 2^k strings; by default 9");
    verb.text("--prefix", "TEXT", o.prefix, "The coin's 8 characters; by default ZcashPoW");
    verb.flag("--json", o.json, "Write JSON Lines");
    verb.text("-o,--output", "FILE", o.output, "Write to FILE");
    verb.flag("--force", o.force, "Let -o replace the input or a secret key");
}

void declare(Command tool, WagnerOptions& o) {
    const std::string solving = "  wagner equihash -n 96 -k 5 --input 6869 --count 10";
    const std::string checking = "  wagner equihash-verify headers.txt";

    Command solve = tool.verb("equihash", "Find the solutions of Equihash for an input and some nonces");
    solve.text("--input", "HEX", o.input, "What comes before the nonce; for Zcash, 108 bytes").required();
    solve.text("--nonce", "HEX", o.nonce, "The first nonce; by default 32 zero bytes");
    solve.number("--count", o.count, 1, UINT64_MAX, "Try so many nonces");
    solve.flag("--exact", o.exact, "Fail unless it is sure to have found all");
    solve.text("--memory", "SIZE", o.memory, "Use no more threads than fit in this, such as 2G");
    solve.flag("-q,--quiet", o.quiet, "Show no progress");
    solve.threads_flag(o.threads);
    solve.backend_flag();
    declare_common(solve, o);
    solve.examples(solving);
    solve.action([&] { run_equihash(o); });

    Command verify = tool.verb("equihash-verify", "Check the Equihash solutions of block headers");
    verify.text("IN", "FILE", o.file, "One header a line, in hex; standard input if absent or -");
    declare_common(verify, o);
    verify.examples(checking);
    verify.action([&] { run_equihash_verify(o); });

    tool.examples(solving + '\n' + checking);
}

}  // namespace
}  // namespace lanewise::cli

int main(int argc, char** argv) {
    lanewise::cli::WagnerOptions options;
    return lanewise::cli::run_tool(
        argc, argv, "wagner", "Finds strings whose sum is zero, by Wagner's generalised birthday algorithm.",
        [&](lanewise::cli::Command tool) { lanewise::cli::declare(tool, options); });
}
