#include "analysis/wagner/xor_lists.hpp"
#include "support/command.hpp"
#include "wagner/options.hpp"

namespace lanewise::cli {
namespace {

void declare_output(Command verb, WagnerOptions& o) {
    verb.flag("--json", o.json, "Write JSON Lines");
    verb.output_flags(o.output, o.force);
}

Option declare_toy(Command verb, WagnerOptions& o, const std::string& help) {
    return verb.number("--toy", o.toy, wagner::Toy::least, wagner::Toy::most, help);
}

std::vector<Option> declare_budget(Command verb, WagnerOptions& o) {
    verb.threads_flag(o.threads);
    return {
        verb.text("--memory", "SIZE", o.memory, "Use no more, such as 128M; by default half of the machine"),
        verb.text("--disk", "SIZE", o.disk, "Use no more; by default most of what is free"),
        verb.text("--dir", "DIR", o.dir, "Keep the lists and a checkpoint in a folder under DIR"),
        verb.number("--list-bits", o.list_bits, 1, 48,
                    "Make lists of 2^N entries, or for xor at most so many")};
}

void declare_search(Command verb, WagnerOptions& o) {
    declare_budget(verb, o);
    verb.number("--runs", o.runs, 1, UINT64_MAX, "Give up after so many runs");
    verb.time_limit_flag(o.most_seconds);
    verb.progress_flag(o.progress_seconds);
    verb.text("--seed", "HEX", o.seed, "Use other clamping constants, for another answer");
    verb.flag("-q,--quiet", o.quiet, "Show no progress");
    declare_output(verb, o);
}

std::string declare_fsb(Command tool, WagnerOptions& o) {
    std::string attacking = "  wagner fsb --toy 8 | wagner fsb-verify --toy 8";

    Command attack =
        tool.verb("fsb", "Find a collision of the compression function of FSB48, or of a smaller toy");
    declare_toy(attack, o, "A block has 2^N columns; 14 is FSB48").required();
    declare_search(attack, o);
    attack.examples(attacking + "\n  wagner fsb --toy 10 --memory 128M --dir /var/tmp");
    attack.action([&] { run_fsb(o); });

    Command verify = tool.verb("fsb-verify", "Check such a collision");
    verify.text("IN", "FILE", o.file, "The 48 columns, counted from 0; standard input if absent or -");
    declare_toy(verify, o, "A block has 2^N columns; by default 14, which is FSB48");
    verify.flag("--json", o.json, "Write JSON");
    verify.output_flags();
    verify.examples(attacking);
    verify.action([&] { run_fsb_verify(o); });

    Command collide = tool.verb("fsb-collide", "Find two messages with the same FSB48 hash");
    collide.number("--bits", o.bits, 8, 48, "Only so many first bits need agree");
    collide.text("--seed", "HEX", o.seed, "Find another pair");
    collide.flag("-q,--quiet", o.quiet, "Show no progress");
    collide.progress_flag(o.progress_seconds);
    collide.threads_flag(o.threads);
    declare_output(collide, o);
    collide.examples("  wagner fsb-collide");
    collide.action([&] { run_fsb_collide(o); });

    Command plan =
        tool.verb("plan", "Show the chapter's tables, or with --toy the attack that fits a budget");
    const Option toy = declare_toy(plan, o, "A block has 2^N columns; 14 is FSB48");
    for (Option option : declare_budget(plan, o)) {
        option.needs(toy);
    }
    plan.number("--ranks", o.ranks, 1, 65536, "Plan for so many processes, each with that budget").needs(toy);
    plan.flag("--json", o.json, "Write JSON");
    plan.output_flags();
    plan.examples("  wagner plan\n  wagner plan --toy 14 --ranks 8 --threads 4 --memory 7G --disk 680G");
    plan.action([&] { run_plan(o); });
    return attacking;
}

std::string declare_xor(Command tool, WagnerOptions& o) {
    std::string example = "  wagner xor --bits 48 a.bin b.bin c.bin d.bin";
    Command verb = tool.verb("xor", "Find a record in each of some files, so that their XOR is zero");
    verb.list("LIST", "FILE", o.lists, "Binary records, one after another").required();
    verb.number("--bits", o.bits, 8, wagner::XorLists::most_bits, "The size of a record, a multiple of 8")
        .required();
    verb.text("--target", "HEX", o.target, "The XOR that is wanted, in place of zero");
    declare_search(verb, o);
    verb.examples(example);
    verb.action([&] { run_xor(o); });
    return example;
}

void declare_coin(Command verb, WagnerOptions& o) {
    verb.number("-n", o.n, 1, 9999, "The bits of a string; by default 200");
    verb.number("-k", o.k, 1, 9999, "A solution has 2^k strings; by default 9");
    verb.text("--prefix", "TEXT", o.prefix, "The coin's 8 characters; by default ZcashPoW");
    declare_output(verb, o);
}

std::string declare_equihash(Command tool, WagnerOptions& o) {
    const std::string solving = "  wagner equihash -n 96 -k 5 --input 6869 --count 10";
    const std::string checking = "  wagner equihash-verify headers.txt";

    Command solve = tool.verb("equihash", "Find the solutions of Equihash for an input and some nonces");
    solve.text("--input", "HEX", o.input, "What comes before the nonce; for Zcash, 108 bytes").required();
    solve.text("--nonce", "HEX", o.nonce, "The first nonce; by default 32 zero bytes");
    solve.number("--count", o.count, 1, UINT64_MAX, "Try so many nonces");
    solve.flag("--exact", o.exact, "Fail unless it is sure to have found all");
    solve.text("--memory", "SIZE", o.memory, "Use no more threads than fit in this, such as 2G");
    solve.flag("-q,--quiet", o.quiet, "Show no progress");
    solve.progress_flag(o.progress_seconds);
    solve.threads_flag(o.threads);
    solve.backend_flag();
    declare_coin(solve, o);
    solve.examples(solving);
    solve.action([&] { run_equihash(o); });

    Command verify = tool.verb("equihash-verify", "Check the Equihash solutions of block headers");
    verify.text("IN", "FILE", o.file, "One header a line, in hex; standard input if absent or -");
    declare_coin(verify, o);
    verify.examples(checking);
    verify.action([&] { run_equihash_verify(o); });
    return solving + '\n' + checking;
}

void declare(Command tool, WagnerOptions& o) {
    std::string examples = declare_fsb(tool, o) + '\n';
    examples += declare_xor(tool, o) + '\n';
    tool.examples(examples + declare_equihash(tool, o));
}

}  // namespace
}  // namespace lanewise::cli

int main(int argc, char** argv) {
    lanewise::cli::WagnerOptions options;
    return lanewise::cli::run_tool(
        argc, argv, "wagner", "Finds strings whose sum is zero, by Wagner's generalised birthday algorithm.",
        [&](lanewise::cli::Command tool) { lanewise::cli::declare(tool, options); });
}
