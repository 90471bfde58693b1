#include "base/fail.hpp"
#include "pairing/options.hpp"
#include "support/command.hpp"

namespace lanewise::pairing {
namespace {

using cli::Command;

struct Flags : Options {
    std::string curve_name;
    std::string exponent_name = "exact";

    /// There is no default curve: go-ethereum's name for one is Go's name for the other.
    const Options& parsed() {
        if (curve_name.empty()) {
            fail(Fault::bad_input, "--curve is required; use bn256 for Go's, or alt_bn128 for Ethereum's");
        }
        if (secret && output == "-") {
            fail(Fault::bad_input, "--secret needs -o FILE");
        }
        curve = parse_curve(curve_name);
        if (exponent_name != "exact" && exponent_name != "mcl") {
            fail(Fault::bad_input, "--exponent is exact or mcl, not \"{}\"", exponent_name);
        }
        exponent = exponent_name == "mcl" ? Exponent::mcl : Exponent::exact;
        return *this;
    }
};

struct Verb {
    const char* name;
    Operation operation;
    const char* summary;
    const char* example;
};

constexpr Verb verbs[] = {
    {"pair", Operation::pair, "Pairs of G1 and G2 give the product of their pairings",
     "--curve bn256 pairs.txt"},
    {"check", Operation::check, "They give 1 if that product is 1, and otherwise 0",
     "--curve alt_bn128 proofs.txt"},
    {"g1-add", Operation::g1_add, "Two points of G1 give their sum", "--curve alt_bn128 points.txt"},
    {"g1-mul", Operation::g1_mul, "A point of G1 and a scalar give the multiple",
     "--curve alt_bn128 terms.txt"},
    {"g2-add", Operation::g2_add, "Two points of G2 give their sum", "--curve bn256 --json points.txt"},
    {"g2-mul", Operation::g2_mul, "A point of G2 and a scalar give the multiple",
     "--curve bn256 --secret -o keys terms.txt"},
    {"validate", Operation::validate, "A member of G1, G2 or GT gives 1", "--curve alt_bn128 keys.txt"},
};

void declare_common(Command command, Flags& f, bool reads) {
    command
        .text("--curve", "NAME", f.curve_name,
              "bn256 for Go's, or alt_bn128 or bn254 for Ethereum's; required")
        .offers({"bn256", "alt_bn128"});
    command.output_flags(f.output, f.force);
    command.flag("--json", f.json, "Write JSON Lines, with labelled coordinates");
    command.backend_flag();
    if (reads) {
        command.flag("--secret", f.secret, "Only you may read FILE, and it must be new");
        command.flag("-q,--quiet", f.quiet, "Show no progress");
        command.threads_flag(f.threads);
    }
}

void declare(Command tool, Flags& f) {
    declare_common(tool, f, true);
    std::string examples;
    for (const Verb& v : verbs) {
        Command verb = tool.verb(v.name, v.summary);
        declare_common(verb, f, true);
        verb.text("IN", "FILE", f.input, "One input a line, in hex; standard input if absent or -");
        if (v.operation == Operation::pair) {
            verb.text("--exponent", "NAME", f.exponent_name,
                      "exact, as by default, or mcl for the power that mcl gives")
                .offers({"exact", "mcl"});
        }
        const std::string example = fmt::format("  bn-pairing {} {}", v.name, v.example);
        verb.examples(example);
        examples += example + '\n';
        verb.action([&f, &v] { run_batch(f.parsed(), v.operation); });
    }
    Command params = tool.verb("params", "Write the curve's primes and generators");
    declare_common(params, f, false);
    const std::string example = "  bn-pairing params --curve alt_bn128";
    params.examples(example);
    params.action([&f] { run_params(f.parsed()); });
    tool.examples(examples + example);
}

}  // namespace
}  // namespace lanewise::pairing

int main(int argc, char** argv) {
    lanewise::pairing::Flags flags;
    return lanewise::cli::run_tool(
        argc, argv, "bn-pairing",
        "The optimal ate pairing and its groups, on two curves of about 100 bits of security.",
        [&](lanewise::cli::Command tool) { lanewise::pairing::declare(tool, flags); });
}
