// Which two entries each entry is the sum of.
//
// A tag has no room for all of its parents' bucket. But the buckets of a level are worked on in order, so it
// is enough to note how full those of the next level are after each *group* of them.
#pragma once

#include "analysis/equihash/buckets.hpp"
#include "analysis/equihash/layout.hpp"

namespace lanewise::equihash {

/// Two slots of one bucket.
struct Pair {
    uint16_t later;
    uint16_t earlier;
};

class Family {
public:
    explicit Family(const Layout& layout);

    /// At level 0 a tag is the index itself.
    [[nodiscard]] static uint32_t tag(size_t bucket, Pair pair, size_t slot_bits) {
        return static_cast<uint32_t>((bucket << slot_bits | pair.later) << slot_bits | pair.earlier);
    }

    /// The place for the tags of a bucket. Call it for each in order, and level by level.
    [[nodiscard]] uint32_t* open(size_t level, size_t bucket, size_t count);

    /// Call it once a bucket has given all its sums to the next level.
    void close(size_t level, size_t bucket, const Buckets& next);

    /// The indices below a pair, in the order of a solution. None if one comes twice.
    [[nodiscard]] Solution indices(size_t level, size_t bucket, Pair pair) const;

private:
    /// An entry of some level.
    [[nodiscard]] static uint32_t node(size_t bucket, size_t slot) {
        return static_cast<uint32_t>(bucket << 16 | slot);
    }

    [[nodiscard]] uint32_t tag_of(size_t level, uint32_t entry) const;
    void add_parents(std::vector<uint32_t>& out, size_t level, uint32_t child) const;

    [[nodiscard]] size_t marks_at(size_t level, size_t bucket) const {
        return (level * layout_.buckets + bucket) * groups_;
    }

    const Layout& layout_;
    size_t groups_;
    Buffer tags_;
    size_t end_ = 0;
    std::vector<size_t> starts_;
    std::vector<uint16_t> marks_;
};

}  // namespace lanewise::equihash
