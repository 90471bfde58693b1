// How far a search has come. wagner(5) has the format.
#pragma once

#include <map>

#include "analysis/wagner/list.hpp"
#include "base/digest.hpp"

namespace lanewise::wagner {

/// A list's place in the tree.
struct Node {
    uint64_t level;
    uint64_t index;

    auto operator<=>(const Node&) const = default;

    [[nodiscard]] Node child(size_t side) const { return {level - 1, 2 * index + side}; }
};

struct Checkpoint {
    struct Saved {
        uint64_t batches = 0;        ///< So many have made it. It is finished after the plan's.
        std::vector<Tally> tallies;  ///< Of each part, of all ranks.
    };

    Digest::Value subject = {};
    Plan plan;  ///< Its threads and buffers are not stored.
    uint64_t run = 0;
    bool has_dropped = false;  ///< Whether any entries were lost.
    Bytes hints;               ///< Empty unless this run is in its second phase.
    std::map<Node, Saved> lists;

    [[nodiscard]] Bytes bytes() const;

    /// Throws Error unless it is whole.
    [[nodiscard]] static Checkpoint parse(ByteView bytes);

    /// Throws Error unless a search with these traits could have written it.
    void check(const Traits& traits) const;

    /// Those of its phase.
    [[nodiscard]] Levels levels(const Traits& traits) const;
};

}  // namespace lanewise::wagner
