// A search with its forecast, progress, checkpoint and shard.
#pragma once

#include "analysis/bada55/space.hpp"
#include "bada55/options.hpp"

namespace lanewise::cli {

/// It gets the finds in order, as each becomes certain.
using TakeFind = std::function<void(const bada55::Space& space, const bada55::Find& find)>;

/// Looks for so many finds, and returns how many positions it has gone through. A shard passes on no finds,
/// and returns nothing. Throws Error if the time is up.
std::optional<uint64_t> hunt(const bada55::Description& description, const Bada55Options& options,
                             uint64_t wanted, const TakeFind& take);

}  // namespace lanewise::cli
