#include "rho/point_files.hpp"

#include "base/fail.hpp"

namespace lanewise::cli {

Option PointFiles::declare(Command verb) {
    verb.flag("--skip-foreign", skip_foreign,
              "Leave out the points of other campaigns, and do not refuse them");
    return verb.list("FILES", "FILE", paths, "The instance, unless flags give it, and then the point files");
}

void PointFiles::take_instance(InstanceFlags& source) {
    if (!source.has_curve() && !paths.empty()) {
        source.input = paths.front();
        paths.erase(paths.begin());
    }
}

void PointFiles::review(const rho::Merger& merger, const RhoTool& tool) const {
    size_t useless = 0;
    for (size_t i = 0; i < paths.size(); ++i) {
        const auto& [scan, foreign_blocks, clash] = merger.reports()[i];
        if (foreign_blocks != 0 || clash) {
            const std::string points =
                !clash ? "points of another instance, or of this one in another basis"
                       : fmt::format("points of {}, which never meet those of {} in {}", clash->plan.flags(),
                                     clash->first.flags(), paths[clash->first_file]);
            if (!skip_foreign) {
                fail(Fault::bad_input, "{}: it has {}; leave it out, or use --skip-foreign", paths[i],
                     points);
            }
            tool.warn(fmt::format("{}: skipping the {}", paths[i], points));
        }
        if (!scan.is_point_file()) {
            tool.warn(fmt::format("{}: skipping it, since it is no point file of this version", paths[i]));
        } else if (scan.damaged_bytes != 0) {
            tool.warn(fmt::format("{}: skipping {} damaged bytes", paths[i], scan.damaged_bytes));
        }
        useless += !scan.is_point_file() || (foreign_blocks != 0 && foreign_blocks == scan.blocks) ? 1U : 0U;
    }
    if (useless == paths.size()) {
        fail(Fault::bad_input, "no file has points of this instance");
    }
}

}  // namespace lanewise::cli
