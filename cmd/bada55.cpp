#include "analysis/bada55/families.hpp"
#include "analysis/bada55/hashes.hpp"
#include "bada55/options.hpp"
#include "support/command.hpp"

namespace lanewise::cli {
namespace {

/// A verb, whose flags go into the description under their own names.
class Verb {
public:
    Verb(Command tool, Bada55Options& options, const std::string& name, const std::string& summary,
         void (*run)(const Bada55Options&), const std::string& example, bool can_use_gpu,
         std::string& examples)
        : command(tool.verb(name, summary)), o_(options) {
        command.flag("--json", o_.json, "Write JSON Lines");
        command.output_flags();
        command.flag("-q,--quiet", o_.quiet, "Show no progress");
        if (can_use_gpu) {
            command.backend_flag(o_.cuda);
        } else {
            command.backend_flag();
        }
        command.examples("  bada55 " + name + example);
        examples += (examples.empty() ? "  bada55 " : "\n  bada55 ") + name + example;
        command.action([&options, run] { run(options); });
    }

    Option key(const std::string& name, const std::string& value, const std::string& help) {
        return command.text("--" + name, value, o_.given[name], help);
    }

    Option prime() { return key("prime", "P", "The field: a number, or a standard curve's name"); }

    void counts() { command.flag("--no-pari", o_.no_pari, "Count points as a build without PARI does"); }

    /// Returns --limit.
    Option goes_through() {
        counts();
        command.threads_flag(o_.threads);
        command.number("--from", o_.from, 0, INT64_MAX, "Begin with that number");
        const Option folder =
            command.text("--checkpoint", "DIR", o_.checkpoint, "Save the search there, and go on from there");
        command.text("--shard", "I/N", o_.shard, "Do one of N shares, counted from 0").needs(folder);
        command.time_limit_flag(o_.most_seconds);
        command.progress_flag(o_.progress_seconds);
        return command.number("--limit", o_.limit, 1, INT64_MAX, "Try so many at most");
    }

    void searches() {
        key("vulnerability", "TEST",
            "prefix:HEX or contains:HEX for a coefficient, or order:N:HEX for the order mod N");
        command.number("--count", o_.count, 1, 100'000, "Find so many curves");
        goes_through();
    }

    void searches_a_field() {
        prime().required();
        command.flag("--twist-secure", o_.twist_secure, "The twist's order must be prime too");
        searches();
    }

    Command command;

private:
    Bada55Options& o_;
};

void declare_minimal(Verb verb, Bada55Options& o) {
    const auto choice = [&](const std::string& name, const std::string& value, const std::string& help) {
        return verb.key(name, value, help).offers(bada55::minimal_choices(name));
    };
    verb.key("bits", "N", "The size of the prime").required();
    verb.command.flag("--enumerate", o.enumerate, "Go through all 294912 procedures, from about that size up")
        .excludes({choice("shape", "NAME", "minus, plus, friendly, friendly-long, or random-1 to random-4"),
                   choice("congruence", "N", "The prime modulo 4: 3 or 1"),
                   choice("ordering", "NAME", "Coefficients go by value, or by power of a generator"),
                   choice("form", "NAME",
                          "weierstrass, montgomery, edwards, twisted-edwards, hessian or hessian-negative"),
                   choice("cofactor", "RULE", "least, 2, 3, 4, 12, small, small-3, small-4 or loose"),
                   choice("twist", "RULE", "The twist's cofactor: least, small or loose"),
                   choice("scope", "NAME", "local steps the coefficient, and global the prime"),
                   choice("side", "NAME", "The number of points against the prime: any, below or above")});
    verb.searches();
}

void declare(Command tool, Bada55Options& o) {
    std::string examples;
    const auto verb = [&](const std::string& name, const std::string& summary, auto run,
                          const std::string& example, bool can_use_gpu = false) {
        return Verb(tool, o, name, summary, run, example, can_use_gpu, examples);
    };

    Verb count =
        verb("count", "Count the points of y^2 = x^3 + ax + b", run_count, " --prime 0xfffffffb --b 844");
    count.prime().required();
    count.key("a", "A", "By default -3");
    count.key("b", "B", "The other coefficient").required();
    count.counts();

    verb("estimate", "Recompute the chapter's probabilities", run_estimate, " --prime P-256").prime();

    Verb survey = verb("survey", "Tally the cofactors for b = 1, 2 and so on", run_survey,
                       " --prime 0xfffffffb --limit 10000");
    survey.prime().required();
    survey.goes_through().required();

    Verb increment = verb("increment", "Count b up to a secure curve", run_increment,
                          " --prime 0xf0ff1fb5 --start 0xbada5500");
    increment.key("start", "B", "The first b").required();
    increment.key("a", "A", "By default -3");
    increment.searches_a_field();

    Verb seeds =
        verb("seeds", "Find a seed whose hash gives a secure and vulnerable curve", run_seeds,
             " --prime 0xfffffffb --vulnerability prefix:bad --json | curve-audit", /*can_use_gpu=*/true);
    seeds.key("seed", "HEX", "The first seed; by default zeros");
    Names hashes(std::begin(bada55::hash_names), std::end(bada55::hash_names));
    hashes.emplace_back("x9.62");
    seeds.key("hash", "NAME", "By default keccak-256; x9.62 is the routine of the NIST curves")
        .offers(hashes);
    seeds.searches_a_field();

    Verb brainpool =
        verb("brainpool", "Run the Brainpool procedure", run_brainpool, " --bits 160 --reading 2005");
    brainpool.key("bits", "N", "160, 192, 224, 256, 320, 384 or 512").required();
    brainpool.key("reading", "NAME", "rfc, which is the default, or 2005").offers({"rfc", "2005"});
    brainpool.searches();

    Verb nums = verb("nums", "Find a nothing-up-my-sleeve procedure whose curve is vulnerable", run_nums,
                     " --prime 0xfffffffb --vulnerability contains:bada");
    nums.command
        .number("--procedure", o.procedure, 0, bada55::nums_procedures - 1,
                "Run just that one, as the public would")
        .excludes({nums.key("counters", "N", "Look at so many counters of each; by default 8000")});
    nums.searches_a_field();

    declare_minimal(
        verb("minimal", "Find the first curve by some rules, or rules whose first curve is vulnerable",
             run_minimal, " --bits 32 --enumerate --vulnerability order:1000003:a"),
        o);

    Verb rebuild = verb("rebuild", "Make the BADA55 and Brainpool curves from their seeds", run_rebuild,
                        " BADA55-VPR-224");
    rebuild.command.list("NAME", "CURVE", o.names, "By default all thirteen");
    rebuild.counts();
    tool.examples(examples);
}

}  // namespace
}  // namespace lanewise::cli

int main(int argc, char** argv) {
    lanewise::cli::Bada55Options options;
    return lanewise::cli::run_tool(
        argc, argv, "bada55", "Shows how a curve standard can be manipulated. Its curves are not for use.",
        [&](lanewise::cli::Command tool) { lanewise::cli::declare(tool, options); });
}
