// Going through a space in order, on threads, so that what is found does not depend on them.
#pragma once

#include "analysis/bada55/space.hpp"

namespace lanewise::bada55 {

/// It has every `count`-th stripe.
struct Shard {
    uint64_t number = 0;
    uint64_t count = 1;
};

/// It is told of the shard's finds up to `next`, in order and by one thread at a time. It returns the
/// position before which the search is to end, which may only fall.
using Watch = std::function<uint64_t(uint64_t next, std::vector<Find> finds)>;

/// Goes through the shard's positions from `first` up to `end`. It sets `is_over` at the end, and drops the
/// work under way if another thread does.
void search(const Space& space, const Means& means, Shard shard, uint64_t first, uint64_t end,
            unsigned threads, const Watch& watch, std::atomic<bool>& is_over);

}  // namespace lanewise::bada55
