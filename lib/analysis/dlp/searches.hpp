// One logarithm of those that an instance comes down to, and the methods that need no walk.
#pragma once

#include "analysis/dlp/group.hpp"

namespace lanewise::dlp {

/// Up to this size a table is faster than a walk.
inline constexpr uint64_t widest_table = uint64_t{1} << 22;

/// Find k below `size` with target = k base.
struct Search {
    Group group;
    Element base;
    Element target;
    Integer size;              ///< The prime order of the base, or the width of an interval.
    bool is_interval = false;  ///< Then a method may also find some k outside it.
    bool is_sure = false;      ///< Whether k is known to exist.

    [[nodiscard]] bool is_answer(const Integer& k) const { return group.multiply(k, base) == target; }
};

/// Its memory grows with the root of the size. It counts its steps.
[[nodiscard]] std::optional<Integer> baby_giant(const Search& search, uint64_t& steps);

/// For an elliptic curve with p points, by the lift of Smart, Satoh and Araki, and Semaev.
[[nodiscard]] Integer anomalous(const Search& search);

/// Whether the target is a multiple of the base, by Weil's pairing. For points of one odd prime order on an
/// elliptic curve over a prime field, neither of them zero.
[[nodiscard]] bool are_dependent(const Search& search);

}  // namespace lanewise::dlp
