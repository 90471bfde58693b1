// What the verbs that read many point files say of those that they cannot use.
#pragma once

#include "analysis/rho/merge.hpp"
#include "rho/options.hpp"

namespace lanewise::cli {

struct PointFiles {
    std::vector<std::string> paths;
    bool skip_foreign = false;

    /// As operands, which begin with the instance unless flags give that.
    Option declare(Command verb);
    void take_instance(InstanceFlags& source);

    /// Warns of damage. Throws Error if no file is of any use, or if some belong to another campaign.
    void review(const rho::Merger& merger, const RhoTool& tool) const;
};

}  // namespace lanewise::cli
