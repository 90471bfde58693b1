// What a kernel knows of a campaign. ecdlp-rho(5) defines the walk that these numbers describe.
#pragma once

#include "base/compiler.hpp"

namespace lanewise::rho {

/// The walk reads only so many low bits of any coordinate.
inline constexpr size_t low_bits = 47;

/// A history has a field of 16 bits for each of the last indices, the latest lowest. This one matches none.
inline constexpr uint64_t no_history = 0x7fff'7fff'7fff;
inline constexpr size_t max_history = 3;

inline constexpr size_t max_rotations = 5;

/// The bits of R / p that the group law of a genus needs.
LANEWISE_INLINE constexpr size_t spare_bits(size_t genus) {
    return genus == 1 ? 2 : 5;
}

/// The numbers in a row of the table: a point's coordinates, and in genus 2 also u1 R and u0 R.
LANEWISE_INLINE constexpr size_t row_numbers(size_t genus) {
    return genus == 1 ? 2 : 6;
}

/// The table has `entries` rows for each automorphism: first the rotations, and then their negatives.
struct Rules {
    uint64_t rotations;    ///< Half the number of automorphisms, or 1.
    uint64_t entries;      ///< r + 1; or 2r, if it looks ahead.
    uint64_t negative;     ///< How much further on a row's negative is, or 0 if negation is not used.
    uint64_t indices;      ///< r, a power of two.
    uint64_t remembered;   ///< The top bit of each field of a history that counts.
    uint64_t mark_mask;    ///< A point is distinguished if these bits of its mark are zero.
    uint64_t looks_ahead;  ///< Whether a step that would repeat its index is discarded.
};

}  // namespace lanewise::rho
