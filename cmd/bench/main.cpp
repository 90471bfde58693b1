#include "bench/results.hpp"
#include "io/input_file.hpp"
#include "lanewise/backend.hpp"
#include "support/command.hpp"
#include "support/console.hpp"
#include "support/key_guard.hpp"
#include "support/output.hpp"

namespace lanewise::bench {
namespace {

constexpr size_t max_results_bytes = size_t{16} << 20;

std::vector<Result> read_results(const std::string& path) {
    io::InputFile file(path);
    std::vector<Result> results = parse_results(file.read_all(max_results_bytes, "results"), file.name());
    if (results.empty()) {
        fail(Fault::bad_input, "{}: no results in the file", file.name());
    }
    return results;
}

struct Bench {
    std::vector<std::string> operands;
    std::string output = "-";
    std::optional<uint64_t> milliseconds;
    bool json = false;
    bool list = false;
    bool force = false;
    bool comparing = false;

    [[nodiscard]] std::vector<Case> chosen_cases() const {
        std::vector<Case> cases;
        add_mceliece_cases(cases);
        add_cfs_cases(cases);
        add_bike_cases(cases);
        add_curve_cases(cases);
        add_bada55_cases(cases);
        add_factoring_cases(cases);
        add_rho_cases(cases);
        add_mlkem_cases(cases);
        add_symmetric_cases(cases);
        add_aes_cases(cases);
        add_auth256_cases(cases);
        add_curve25519_cases(cases);
        add_pairing_cases(cases);
        add_xl_cases(cases);
        add_wagner_cases(cases);
        const auto matches = [](const Case& c, const std::string& filter) {
            return c.name.find(filter) != std::string::npos;
        };
        for (const std::string& filter : operands) {
            if (std::ranges::none_of(cases, [&](const Case& c) { return matches(c, filter); })) {
                fail(Fault::bad_input, "no case matches '{}'; --list shows them all", filter);
            }
        }
        std::erase_if(cases, [&](const Case& c) {
            return !operands.empty() && std::ranges::none_of(operands, [&](const std::string& filter) {
                return matches(c, filter);
            });
        });
        return cases;
    }

    void time(Sink& out, const Case& c) const {
        const std::vector<Implementation> all = c.prepare();
        const std::vector<Timing> timings =
            measure(c, all, static_cast<double>(milliseconds.value_or(300)) / 1000);
        for (size_t i = 0; i < all.size(); ++i) {
            const std::string backend(all[i].name == our_name ? to_string(active_backend()) : "");
            const Result result = {c.name, all[i].name, backend, c.unit, timings[i]};
            out.write(as_bytes((json ? to_json : to_row)(result, timings[0].ticks)));
        }
    }

    void run() const {
        cli::refuse_replacing_secret_key(output, force);
        io::OutputFile out(output);
        if (comparing) {
            if (operands.size() != 2) {
                fail(Fault::bad_input, "--compare takes two files: the old results and the new");
            }
            cli::refuse_overwriting(output, operands, "an input");
            cli::refuse_sharing_stdin(operands);
            const std::vector<Result> before = read_results(operands[0]);
            out.write(as_bytes(compare(before, read_results(operands[1]), json)));
        } else {
            const std::vector<Case> cases = chosen_cases();
            out.write(as_bytes(json || list ? "" : table_heading()));
            for (const Case& c : cases) {
                if (!list) {
                    time(out, c);
                } else {
                    out.write(as_bytes(json ? case_to_json(c) : c.name + '\n'));
                }
            }
        }
        out.commit();
    }
};

void declare(cli::Command tool, Bench& job) {
    tool.list("FILTER", "TEXT", job.operands, "Run the cases whose names contain one of these");
    tool.flag("--json", job.json, "Write JSON Lines");
    const cli::Option list = tool.flag("--list", job.list, "Only name the cases");
    tool.flag("--compare", job.comparing, "Compare two files of --json results, OLD and NEW")
        .excludes({list});
    tool.number("--time", job.milliseconds, 1, 3'600'000,
                "Spend about N milliseconds on each case; by default 300");
    tool.output_flags(job.output, job.force);
    tool.backend_flag();
    tool.examples(
        "  lanewise-bench mceliece6960119f/ chacha20\n"
        "  lanewise-bench --json --backend avx2 /decap > new.json\n"
        "  lanewise-bench --compare old.json new.json");
    tool.action([&job] { job.run(); });
}

}  // namespace
}  // namespace lanewise::bench

int main(int argc, char** argv) {
    lanewise::bench::Bench job;
    return lanewise::cli::run_tool(argc, argv, "lanewise-bench",
                                   "Time lanewise's kernels beside their peers.",
                                   [&](lanewise::cli::Command tool) { declare(tool, job); });
}
