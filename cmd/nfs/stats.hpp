// The file of --stats.
#pragma once

#include "analysis/cofactor/tally.hpp"
#include "nfs/options.hpp"

namespace lanewise::nfs {

/// Replaces the file, if one was asked for.
void write_stats(const Options& options, const cofactor::Tally& tally, double yield, uint64_t bad_lines,
                 double seconds);

}  // namespace lanewise::nfs
