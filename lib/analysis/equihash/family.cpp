#include "analysis/equihash/family.hpp"

namespace lanewise::equihash {

Family::Family(const Layout& layout)
    : layout_(layout),
      groups_(layout.buckets >> layout.low_bits),
      tags_(4 * layout.levels * (layout.most_entries + layout.most_pairs)),
      starts_(layout.levels * layout.buckets),
      marks_(marks_at(layout.levels - 1, 0)) {}

uint32_t* Family::open(size_t level, size_t bucket, size_t count) {
    const size_t start = level == 0 && bucket == 0 ? 0 : end_;
    starts_[level * layout_.buckets + bucket] = start;
    end_ = start + count;
    return reinterpret_cast<uint32_t*>(tags_.data()) + start;
}

void Family::close(size_t level, size_t bucket, const Buckets& next) {
    if ((bucket + 1) % pow2(layout_.low_bits) != 0) {
        return;
    }
    for (size_t b = 0; b < layout_.buckets; ++b) {
        marks_[marks_at(level, b) + (bucket >> layout_.low_bits)] =
            static_cast<uint16_t>(std::min(next.size(b), layout_.most_slots));
    }
}

/// It goes down a level at a time. Most trees that it is asked about share an entry near the top.
Solution Family::indices(size_t level, size_t bucket, Pair pair) const {
    std::vector<uint32_t> nodes = {node(bucket, pair.earlier), node(bucket, pair.later)};
    std::vector<uint32_t> others;
    for (; level > 0; --level) {
        others.clear();
        for (const uint32_t child : nodes) {
            add_parents(others, level, child);
        }
        nodes = others;
        std::ranges::sort(others);
        if (std::ranges::adjacent_find(others) != others.end()) {
            return {};
        }
    }
    std::ranges::transform(nodes, nodes.begin(), [&](uint32_t leaf) { return tag_of(0, leaf); });
    for (size_t half = 1; half < nodes.size(); half *= 2) {
        for (uint32_t* left = nodes.data(); left != nodes.data() + nodes.size(); left += 2 * half) {
            if (left[0] > left[half]) {
                std::swap_ranges(left, left + half, left + half);
            }
        }
    }
    return nodes;
}

uint32_t Family::tag_of(size_t level, uint32_t entry) const {
    return load<uint32_t>(tags_.data() +
                          4 * (starts_[level * layout_.buckets + (entry >> 16)] + (entry & 0xffff)));
}

void Family::add_parents(std::vector<uint32_t>& out, size_t level, uint32_t child) const {
    const std::span marks(&marks_[marks_at(level - 1, child >> 16)], groups_);
    const size_t group = std::ranges::upper_bound(marks, child & 0xffff) - marks.begin();
    const size_t bits = layout_.slot_bits;
    const size_t its = tag_of(level, child);
    const size_t bucket = group << layout_.low_bits | its >> 2 * bits;
    out.push_back(node(bucket, its % pow2(bits)));
    out.push_back(node(bucket, (its >> bits) % pow2(bits)));
}

}  // namespace lanewise::equihash
