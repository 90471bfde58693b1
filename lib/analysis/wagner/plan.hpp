// Wagner's algorithm within a budget, after chapter 7 of Schwabe's thesis. Nothing here is secret.
//
// The lists form a binary tree, with the leaves on level 0. Two lists are merged into that of the sums which
// have some more low bits zero, and the two on the top level are searched for equal entries. Each list is cut
// into parts by its lowest bits that are not zero, so that a merge needs only one part of each list at a
// time.
//
// An entry is a record of two byte strings: the bits of its value above those of its part, lowest first, and
// a tag, which says where it came from. The tag of a sum is its left term's, followed by its right term's.
#pragma once

#include <algorithm>
#include <vector>

#include "base/bits.hpp"

namespace lanewise::wagner {

/// Records are read and written by whole words, so every buffer has so many bytes to spare.
inline constexpr size_t slack = 32;

inline constexpr size_t most_depth = 10;
inline constexpr size_t most_key_bits = 56;
inline constexpr size_t most_part_bits = 24;

/// Of its position, an entry of a leaf leaves so many bits in the tags of a first phase.
inline constexpr size_t hint_bits = 4;

enum class Form {
    generated,  ///< The problem makes a part whenever it is wanted.
    positions,  ///< Only the positions in the leaves are stored, and the problem recomputes the rest.
    values,     ///< The records are stored as they are.
};

/// What planning needs to know of a problem, for a tree of some depth.
struct Traits {
    size_t bits = 0;
    std::vector<double> lengths;  ///< Of the leaves, before any clamping, and without repeated entries.
    std::vector<uint64_t> records = {};  ///< With those, if the leaves are read.
    size_t position_bytes = 0;
    double choices = 1;  ///< So many different sums the lists that are left out of the tree can be fixed to.
    double memory = 0;   ///< What the problem itself takes.

    /// If it is not 0, the problem generates the leaves, with up to so many bits of clamp and part together.
    /// There are then two phases. Otherwise the leaves are read, and sorted into parts like any other list.
    size_t generated_bits = 0;

    [[nodiscard]] bool is_generated() const { return generated_bits != 0; }

    /// What the longest leaf takes room for, if `length` is that of the longest after clamping.
    [[nodiscard]] double leaf_room(double length) const {
        return is_generated() ? length : static_cast<double>(std::ranges::max(records));
    }

    /// The lowest level on which a list can serve in the next run too.
    [[nodiscard]] size_t first_kept() const { return choices > 1 ? 0 : 2; }
};

/// How the lists of one level are cut. A checkpoint holds these, and all else follows from them.
struct Cut {
    uint64_t zero_bits = 0;  ///< On level 0 they are clamped.
    uint64_t part_bits = 0;
    uint64_t capacity = 0;  ///< Of a part. More entries are dropped, or lists could grow without bound.

    bool operator==(const Cut&) const = default;
};

struct Level : Cut {
    Form form = Form::values;
    size_t value_bits = 0;
    size_t key_bits = 0;  ///< The lowest so many of those must be equal in a merge.
    size_t tag_bytes = 0;
    size_t stored_bytes = 0;  ///< Of an entry.

    [[nodiscard]] size_t parts() const { return pow2(part_bits); }
    [[nodiscard]] size_t known_bits() const { return zero_bits + part_bits; }
    [[nodiscard]] size_t value_bytes() const { return ceil_div(value_bits, 8); }
    [[nodiscard]] size_t record_bytes() const { return value_bytes() + tag_bytes; }
};

using Levels = std::vector<Level>;

/// Tags are compressed in the first of two phases, and whole in the last or only one.
enum class Phase { first, last };

[[nodiscard]] Levels lay_out(const Traits& traits, const std::vector<Cut>& cuts, Phase phase);

/// The last of two phases takes only the entries that agree with the first's hints, so its lists are short.
[[nodiscard]] std::vector<Cut> shortened(std::vector<Cut> cuts);

struct Plan {
    std::vector<Cut> cuts;  ///< Of the first or only phase.
    size_t ranks = 1;
    bool is_on_disk = false;

    /// A merge goes in so many steps, or fewer. After each it is saved, and gives up the parts that it has
    /// read.
    size_t batches = 1;

    // A search may change these when it resumes.
    unsigned threads = 1;
    size_t buffer_bytes = 0;  ///< In which a thread collects the entries of a new list.

    [[nodiscard]] size_t depth() const { return cuts.size(); }
};

/// The room of a part in its list, which on a disk is whole pages.
[[nodiscard]] size_t region_bytes(const Level& level, bool is_on_disk);

}  // namespace lanewise::wagner
