#include "analysis/rho/merge.hpp"

#include "base/fail.hpp"
#include "base/threads.hpp"
#include "rho/options.hpp"
#include "rho/outcome.hpp"
#include "support/key_guard.hpp"
#include "support/output.hpp"

namespace lanewise::cli {
namespace {

/// A search that no job has recorded is made here, if it takes no more steps than this.
constexpr double short_search_steps = 0x1p28;

struct Merging {
    const RhoTool& tool;
    InstanceFlags source = {};
    WalkFlags walk = {};
    std::vector<std::string> files = {};
    std::string output = {};
    bool force = false;

    /// Throws Error if no file is of any use.
    void review(const rho::Merger& merger) const {
        size_t useless = 0;
        for (size_t i = 0; i < files.size(); ++i) {
            const auto& [scan, foreign_blocks] = merger.reports()[i];
            if (!scan.is_point_file()) {
                tool.warn(
                    fmt::format("{}: skipping it, since it is no point file of this version", files[i]));
            } else if (foreign_blocks != 0) {
                tool.warn(fmt::format("{}: skipping the points of another instance", files[i]));
            } else if (scan.damaged_bytes != 0) {
                tool.warn(fmt::format("{}: skipping {} damaged bytes", files[i], scan.damaged_bytes));
            }
            useless +=
                !scan.is_point_file() || (foreign_blocks != 0 && foreign_blocks == scan.blocks) ? 1U : 0U;
        }
        if (useless == files.size()) {
            fail(Fault::bad_input, "no file has points of this instance");
        }
    }

    [[nodiscard]] Outcome search(const dlp::Instance& instance, rho::Merger& merger) const {
        rho::Hunt hunt = {.wishes = walk.wishes(tool), .workers = tool.workers(available_cpus())};
        dlp::Solver solver(instance);
        Outcome outcome(solver, [&](const dlp::Search& search) {
            if (const size_t plans = merger.count_plans(search); plans > 1) {
                tool.warn(
                    fmt::format("the jobs have used {} different settings, whose points never meet", plans));
            }
            if (merger.knows(search)) {
                return merger(search);
            }
            if (const double steps = rho::expected_steps(search, hunt.plan_for(search));
                steps > short_search_steps) {
                throw rho::Interruption{{steps, 0, 0, 0}};
            }
            return hunt(search);
        });
        outcome.steps += merger.steps() + hunt.steps;
        return outcome;
    }

    void run() {
        if (!source.has_curve()) {
            source.input = files.front();
            files.erase(files.begin());
        }
        if (files.empty()) {
            fail(Fault::bad_input, "it needs an instance, and then point files; see ecdlp-rho merge --help");
        }
        const dlp::Instance instance = source.instance();
        std::optional<io::OutputFile> out;
        if (!output.empty()) {
            check_output();
            out.emplace(output);
        }
        rho::Merger merger(instance, files, walk.wishes(tool).memory, out ? &*out : nullptr);
        review(merger);
        const Outcome outcome = search(instance, merger);
        if (out) {
            out->commit();
        }
        outcome.announce(instance, tool.json);
        if (outcome.unfinished) {
            fail(Fault::undecided, "no answer yet in {}", describe(*outcome.unfinished));
        }
    }

    void check_output() const {
        if (output == "-" || !io::is_replaced_whole(output)) {
            fail(Fault::bad_input, "{}: points must go to a regular file", output);
        }
        refuse_overwriting(output, std::span(&source.input, 1), "the instance");
        refuse_replacing_secret_key(output, force);
        for (const std::string& file : files) {
            refuse_overwriting_input(output, file, force);
        }
    }
};

}  // namespace

void declare_merge(Command tool, RhoTool& common) {
    const auto job = std::make_shared<Merging>(Merging{common});
    Command verb = common.verb(tool, "merge", "Find k in the point files of many jobs",
                               "  ecdlp-rho merge instance.json job-*.points");
    job->source.declare(verb, false);
    job->walk.declare_memory(verb);
    verb.list("FILES", "FILE", job->files, "The instance, unless flags give it, and then the point files")
        .required();
    verb.text("-o,--output", "FILE", job->output, "Also write every point once, to this file");
    verb.flag("--force", job->force, "Let the output replace one of the point files");
    verb.action([job] { job->run(); });
}

}  // namespace lanewise::cli
