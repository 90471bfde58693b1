#include "analysis/rho/merge.hpp"

#include "base/fail.hpp"
#include "base/threads.hpp"
#include "io/growing_file.hpp"
#include "rho/outcome.hpp"
#include "rho/point_files.hpp"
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
    PointFiles points = {};
    std::string output = {};
    bool force = false;

    [[nodiscard]] Outcome search(const dlp::Instance& instance, rho::Merger& merger) const {
        rho::Hunt hunt = {.wishes = walk.wishes(tool.seed), .workers = tool.workers(available_cpus())};
        dlp::Solver solver(instance);
        Outcome outcome(solver, [&](const dlp::Search& search) {
            if (merger.knows(search)) {
                return merger(search);
            }
            if (const double steps = rho::expected_steps(search, hunt.plan_for(search));
                steps > short_search_steps) {
                throw rho::Interruption{{steps}};
            }
            return hunt(search);
        });
        outcome.steps += merger.steps() + hunt.steps;
        return outcome;
    }

    void run() {
        if (points.take_instance(source); points.paths.empty()) {
            fail(Fault::bad_input, "it needs an instance, and then point files; see ecdlp-rho merge --help");
        }
        const dlp::Instance instance = source.instance();
        std::optional<io::OutputFile> out;
        io::Descriptor lock;
        if (!output.empty()) {
            check_output();
            lock = io::exists(output) ? io::open_locked(output) : io::Descriptor();
            out.emplace(output);
        }
        rho::Merger merger(instance, points.paths, walk.wishes(tool.seed).memory, out ? &*out : nullptr);
        points.review(merger, tool);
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
        for (const std::string& file : points.paths) {
            refuse_overwriting_input(output, file, force);
        }
        if (!force && io::exists(output) && rho::scan_file(output, [](const rho::Block&) {}).blocks != 0) {
            fail(Fault::bad_input, "{}: it has points, which would be lost; use --force to replace it",
                 output);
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
    job->points.declare(verb).required();
    verb.text("-o,--output", "FILE", job->output, "Also write every point once, to this file");
    verb.flag("--force", job->force, "Let the output replace a point file");
    verb.action([job] { job->run(); });
}

}  // namespace lanewise::cli
