// Checks elliptic curves against published criteria.
#include "base/fail.hpp"
#include "curves/standard.hpp"
#include "ecc/knowledge.hpp"
#include "ecc/report.hpp"
#include "io/input_file.hpp"
#include "support/command.hpp"
#include "support/console.hpp"
#include "support/key_guard.hpp"
#include "support/output.hpp"
#include "support/progress.hpp"
#include "support/values.hpp"

namespace lanewise::cli {
namespace {

using Seconds = std::chrono::duration<double>;

constexpr Seconds default_time_limit(1.5);

Names policies() {
    Names names;
    for (const audit::Rule& rule : audit::rules()) {
        if (names.empty() || names.back() != rule.policy) {
            names.push_back(rule.policy);
        }
    }
    return names;
}

struct Audit {
    std::vector<std::string> inputs;
    std::vector<std::string> names;
    std::vector<std::string> certificates;
    std::vector<std::string> factor_files;
    std::string policy;
    std::string time_limit;
    std::string saved_factors;
    std::string output = "-";
    std::optional<uint64_t> work;
    bool json = false;
    bool list = false;
    bool force = false;
    bool quiet = false;

    void check_flags() {
        if (!policy.empty() && std::ranges::count(policies(), policy) == 0) {
            fail(Fault::bad_input,
                 "unknown policy '{}'; use safecurves, brainpool, x962, fips186, sec1, bada55 or validity",
                 policy);
        }
        if (inputs.empty() && names.empty() && !list) {
            inputs = {"-"};
        }
        std::vector<std::string> read = inputs;
        read.insert(read.end(), certificates.begin(), certificates.end());
        if (!saved_factors.empty()) {
            refuse_overwriting(saved_factors, read, "an input");
            refuse_replacing_secret_key(saved_factors, force);
            if (saved_factors == output || io::overwrites(saved_factors, output)) {
                fail(Fault::bad_input, "the factors and the report need a file each");
            }
        }
        read.insert(read.end(), factor_files.begin(), factor_files.end());
        refuse_sharing_stdin(read);
        refuse_overwriting(output, read, "an input");
        refuse_replacing_secret_key(output, force);
    }

    [[nodiscard]] std::vector<std::variant<StatedCurve, Error>> read_curves() const {
        std::vector<std::variant<StatedCurve, Error>> all;
        all.reserve(names.size());
        for (const std::string& name : names) {
            all.emplace_back(StatedCurve{curves::standard_curve(name)});
        }
        for (const std::string& path : inputs) {
            io::InputFile file(path);
            std::ranges::move(read_curve_file(file.read_all(max_json_bytes, "a file of curves"), file.name()),
                              std::back_inserter(all));
        }
        return all;
    }

    /// The limit in time, unless there is only one in work.
    [[nodiscard]] std::optional<Seconds> seconds() const {
        return !time_limit.empty() ? Seconds(parse_seconds(time_limit, "--time-limit"))
               : work              ? std::optional<Seconds>()
                                   : default_time_limit;
    }

    [[nodiscard]] Report examine(const StatedCurve& stated, const Knowledge& knowledge) const {
        Progress progress("products", std::nullopt, quiet || (!work && time_limit.empty()));
        factor::Budget budget;
        budget.products = work ? *work * 1'000'000 : budget.products;
        budget.progress = [&](uint64_t products) { progress.advance(products); };
        if (const std::optional<Seconds> limit = seconds()) {
            budget.deadline = factor::Budget::Clock::now() +
                              std::chrono::duration_cast<factor::Budget::Clock::duration>(*limit);
        }
        return {stated, policy, knowledge, budget};
    }

    void list_names(Sink& out) const {
        for (const curves::StandardCurve& entry : curves::standard_curves()) {
            const nlohmann::ordered_json object = {{"format", "lanewise-curve-names/1"},
                                                   {"names", entry.all_names()}};
            out.write(as_bytes(json ? to_line(object) : std::string(entry.names) + '\n'));
        }
    }

    /// Returns the worst of what went wrong. All else has been reported.
    std::optional<Error> audit_all(Sink& out, Knowledge& knowledge) const {
        const auto all = read_curves();
        std::optional<Error> problem;
        size_t unread = 0;
        size_t failed = 0;
        for (size_t i = 0; i < all.size(); ++i) {
            if (const Error* const error = std::get_if<Error>(&all[i])) {
                problem = *error;
                ++unread;
                all.size() > 1 ? report(error->what()) : void();
                continue;
            }
            const Report result = examine(std::get<StatedCurve>(all[i]), knowledge);
            out.write(as_bytes(json ? result.to_json() : (i > unread ? "\n\n" : "") + result.to_table()));
            if (const std::string objection = result.objection(); !objection.empty()) {
                problem = Error(Fault::rejected, objection);
                ++failed;
            }
            knowledge.found.merge(result.discoveries());
        }
        if (unread == all.size() && unread == 1) {
            throw Error(*problem);
        }
        if (unread > 0) {
            return Error(Fault::bad_input,
                         fmt::format("{} of {} curves could not be read", unread, all.size()));
        }
        return failed > 1
                   ? Error(Fault::rejected, fmt::format("{} of {} curves do not pass", failed, all.size()))
                   : problem;
    }

    void run() {
        check_flags();
        (void)seconds();
        io::OutputFile out(output);
        if (list) {
            list_names(out);
            return out.commit();
        }
        Knowledge knowledge(factor_files, certificates);
        std::optional<io::OutputFile> saved;
        if (!saved_factors.empty()) {
            saved.emplace(saved_factors);
        }
        const std::optional<Error> problem = audit_all(out, knowledge);
        if (saved) {
            saved->write(as_bytes(knowledge.factors_text()));
            saved->commit();
        }
        out.commit();
        if (problem) {
            throw Error(*problem);
        }
    }
};

void declare(Command tool, Audit& job) {
    const Option in =
        tool.list("IN", "FILE", job.inputs, "Curves or keys, in JSON, PEM or DER; by default standard input");
    const Option name = tool.list("--name", "CURVE", job.names, "A standard curve, by name or OID")
                            .offers_from(standard_curve_names);
    tool.flag("--list", job.list, "Only name the standard curves").excludes({in, name});
    tool.text("--policy", "NAME", job.policy,
              "Require safecurves, brainpool, x962, fips186, sec1, bada55, or only validity")
        .offers_from(policies);
    tool.text("--time-limit", "SECONDS", job.time_limit,
              "Factor for at most so long for each curve; by default 1.5");
    tool.number("--work", job.work, 0, 1'000'000'000,
                "Factor for at most N million products, which is repeatable");
    tool.list("--factors", "FILE", job.factor_files, "Try the numbers in FILE as factors");
    tool.text("--save-factors", "FILE", job.saved_factors, "Write those, and the factors that were found");
    tool.list("--certificate", "FILE", job.certificates,
              "Check and use ECPP certificates from PARI's primecert");
    tool.flag("--json", job.json, "Write one JSON object for each curve");
    tool.output_flags(job.output, job.force);
    tool.flag("-q,--quiet", job.quiet, "Show no progress");
    tool.backend_flag();
    tool.examples(
        "  curvegen | curve-audit\n"
        "  curve-audit --name Curve25519 --policy safecurves\n"
        "  curve-audit --json --time-limit 0 curves.json");
    tool.action([&job] { job.run(); });
}

}  // namespace
}  // namespace lanewise::cli

int main(int argc, char** argv) {
    lanewise::cli::Audit job;
    return lanewise::cli::run_tool(argc, argv, "curve-audit",
                                   "Check elliptic curves against published criteria.",
                                   [&](lanewise::cli::Command tool) { declare(tool, job); });
}
