// Instances in the JSON of dlp-instance/1, or as flags.
#pragma once

#include "analysis/dlp/instance.hpp"

namespace lanewise::cli {

/// Both throw Error unless the instance is valid.
[[nodiscard]] dlp::Instance read_instance(ByteView file, std::string_view name);

struct InstanceFlags {
    std::string p, a, b, generator, order, target, interval;

    [[nodiscard]] dlp::Instance instance() const;
};

}  // namespace lanewise::cli
