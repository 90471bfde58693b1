#include "analysis/dlp/solve.hpp"
#include "base/stopwatch.hpp"
#include "io/input_file.hpp"
#include "rho/instance_file.hpp"
#include "support/command.hpp"
#include "support/console.hpp"
#include "support/json.hpp"
#include "support/progress.hpp"

namespace lanewise::cli {
namespace {

struct Solving {
    std::string input = "-";
    InstanceFlags flags;
    bool json = false;
    bool quiet = false;

    [[nodiscard]] dlp::Instance load() const {
        if (!flags.p.empty()) {
            return flags.instance();
        }
        io::InputFile file(input);
        return read_instance(file.read_all(max_json_bytes, "an instance"), file.name());
    }

    [[nodiscard]] std::optional<arith::Integer> solve(const dlp::Instance& instance, uint64_t& steps) const {
        constexpr double hopeless_bits = 44;
        constexpr uint64_t steps_between_updates = 4096;
        Progress progress(Progress::Unit::items, std::nullopt, quiet);
        const auto search = [&](double bits) {
            if (bits > hopeless_bits && !quiet) {
                progress.erase();
                report(fmt::format("warning: this needs about 2^{:.0f} steps, which may take years", bits));
            }
        };
        const auto step = [&] {
            if (++steps % steps_between_updates == 0) {
                progress.advance(steps_between_updates);
            }
        };
        return dlp::solve(instance, {search, step});
    }

    void run() const {
        const dlp::Instance instance = load();
        const Stopwatch watch;
        uint64_t steps = 0;
        const std::optional<arith::Integer> log = solve(instance, steps);
        if (json) {
            print(to_line({{"format", "lanewise-logarithm/1"},
                           {"status", log ? "solved" : "no_solution"},
                           {"log", log ? nlohmann::ordered_json(arith::to_hex(*log)) : nullptr},
                           {"steps", steps},
                           {"seconds", watch.seconds()}}));
        } else if (log) {
            print(log->get_str() + '\n');
        }
        if (!log) {
            fail(Fault::rejected, "the target is no multiple of the generator{}",
                 instance.interval ? " in that interval" : "");
        }
    }
};

void declare(Command tool, Solving& job) {
    const std::string examples =
        "  ecdlp-rho solve instance.json\n"
        "  ecdlp-rho solve --p 1009 --a -3 --b 3 --generator 1,1 --order 65 --target 49,546";
    tool.examples(examples);
    Command solve = tool.verb("solve", "Find k with target = k * generator");
    solve.examples(examples);
    for (Command command : {tool, solve}) {
        command.flag("--json", job.json, "Write the result as JSON");
        command.flag("-q,--quiet", job.quiet, "Show no progress and no warning");
    }
    const Option input = solve.text("IN", "FILE", job.input, "The instance; standard input if absent or -");
    InstanceFlags& f = job.flags;
    Option p =
        solve.text("--p", "N", f.p, "Instead of a file: the prime of y^2 = x^3 + a x + b").excludes({input});
    for (Option other : {solve.text("--a", "N", f.a, "Its a"), solve.text("--b", "N", f.b, "Its b"),
                         solve.text("--generator", "X,Y", f.generator, "The base of the logarithm"),
                         solve.text("--order", "N", f.order, "Its order, or a multiple of that"),
                         solve.text("--target", "X,Y", f.target, "The point whose logarithm is wanted")}) {
        p.needs(other.needs(p));
    }
    solve.text("--interval", "LO,HI", f.interval, "Where the logarithm lies").needs(p);
    solve.action([&job] { job.run(); });
}

}  // namespace
}  // namespace lanewise::cli

int main(int argc, char** argv) {
    lanewise::cli::Solving job;
    return lanewise::cli::run_tool(argc, argv, "ecdlp-rho",
                                   "Discrete logarithms on elliptic curves and in Jacobians of genus 2.",
                                   [&](lanewise::cli::Command tool) { declare(tool, job); });
}
