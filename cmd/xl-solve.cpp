#include "analysis/xl/text.hpp"
#include "xl/options.hpp"

namespace lanewise::cli {
namespace {

void declare_common(Command command, XlOptions& o) {
    command.text("--field", "Q", o.field, "2, 16, 31 or 256, unless a header names it")
        .offers({"2", "16", "31", "256"});
    command.text("--seed", "HEX", o.seed, "Draw all that is random from this");
    command.flag("--force", o.force, "Let an output replace a secret key");
    command.flag("-q,--quiet", o.quiet, "Show no progress and no warning");
}

void declare_sizes(Command command, XlOptions& o) {
    command.number("-n,--variables", o.variables, 1, xl::most_variables, "The number of variables");
    command.number("-m,--equations", o.equations, 1, xl::most_equations, "The number of equations");
}

void declare_work(Command command, XlOptions& o) {
    declare_common(command, o);
    command.number("--degree", o.degree, 3, xl::most_degree, "The degree of XL");
    command.text("--memory", "SIZE", o.memory, "Use at most so much in each process, such as 8G");
    command.time_limit_flag(o.most_seconds);
    command.progress_flag(o.progress_seconds);
    command.threads_flag(o.threads);
    command.backend_flag();
}

void declare_answers(Command command, XlOptions& o) {
    const Option all = command.flag("--all", o.all, "Find every solution, and not just one");
    command.number("--limit", o.limit, 1, UINT32_MAX, "Give up beyond N solutions, and not a million")
        .needs(all);
    command.text("--generator", "NAME", o.generator, "auto, coppersmith or thome")
        .offers({"auto", "coppersmith", "thome"});
    command.text("-o,--output", "FILE", o.output, "Write to FILE");
    command.flag("--json", o.json, "Write the result as JSON");
}

void declare_interval(Command command, XlOptions& o) {
    command.text("--checkpoint-interval", "SECONDS", o.checkpoint_interval,
                 "Save the work so often, and not each minute");
}

void declare(Command tool, XlOptions& o) {
    constexpr const char* input_help = "The system; standard input if absent or -";
    tool.text("IN", "FILE", o.input, input_help);
    tool.text("--method", "NAME", o.method, "auto, xl, or over GF(2) fes for exhaustive search")
        .offers({"auto", "xl", "fes"});
    tool.flag("--estimate", o.estimate, "Only write the degree, the sizes, the time and the memory");
    tool.number("--guess", o.guesses, 0, xl::most_variables, "Guess N variables");
    tool.text("--algebra", "NAME", o.algebra, "auto, dense or wiedemann")
        .offers({"auto", "dense", "wiedemann"});
    tool.text("--layout", "NAME", o.layout, "What the ranks of MPI share out: auto, rows or columns")
        .offers({"auto", "rows", "columns"});
    const Option unsaved = tool.flag("--no-checkpoint", o.no_checkpoint, "Save nothing, even in a long run");
    tool.text("--checkpoint", "FILE", o.checkpoint, "Save the work there, and resume it").excludes({unsaved});
    tool.number("--slices", o.slices, 1, xl::most_slices, "Give block Wiedemann N slices of 64 vectors");
    declare_interval(tool, o);
    declare_answers(tool, o);
    declare_work(tool, o);
    declare_sizes(tool, o);

    std::string examples =
        "  xl-solve challenge.txt\n"
        "  xl-solve --estimate --field 31 -n 30 -m 60\n"
        "  mpirun -n 8 xl-solve --checkpoint run.xl challenge.txt";
    const auto verb = [&](const char* name, const char* summary, const char* example,
                          const std::function<void()>& run) {
        Command command = tool.verb(name, summary);
        command.examples(example);
        examples += std::string("\n") + example;
        command.action(run);
        return command;
    };
    Command make = verb("make", "Write a random system with a planted solution",
                        "  xl-solve make --field 31 -n 16 -m 32 | xl-solve", [&o] { run_make(o); });
    declare_common(make, o);
    declare_sizes(make, o);
    make.text("-o,--output", "FILE", o.output, "Write to FILE");
    make.text("--answer", "FILE", o.answer, "Write the solution to FILE");

    Command sequence = verb("sequence", "Make one slice of block Wiedemann's sequence, as one job of many",
                            "  xl-solve sequence --slices 4 --slice 0 -o 0.slice challenge.txt",
                            [&o] { run_solver(o, XlVerb::sequence); });
    sequence.text("IN", "FILE", o.input, input_help);
    sequence.number("--slices", o.slices, 1, xl::most_slices, "The number of slices").required();
    sequence.number("--slice", o.slice, 0, xl::most_slices - 1, "This job's, from 0").required();
    sequence.text("-o,--output", "FILE", o.output, "Save the slice there, and resume it").required();
    declare_interval(sequence, o);
    declare_work(sequence, o);

    Command finish = verb("finish", "Solve the system from all of those slices",
                          "  xl-solve finish challenge.txt *.slice", [&o] { run_solver(o, XlVerb::finish); });
    finish.text("IN", "FILE", o.input, "The system").required();
    finish.list("SLICES", "FILE", o.slice_files, "What sequence has written").required();
    declare_answers(finish, o);
    declare_work(finish, o);

    tool.allow_no_verb();
    tool.examples(examples);
    tool.action([&] { run_solver(o, XlVerb::solve); });
}

}  // namespace
}  // namespace lanewise::cli

int main(int argc, char** argv) {
    using namespace lanewise::cli;
    XlOptions options;
    return run_tool(argc, argv, "xl-solve", "Solve quadratic systems over GF(2), GF(16), GF(31) and GF(256).",
                    [&](Command tool) { declare(tool, options); });
}
