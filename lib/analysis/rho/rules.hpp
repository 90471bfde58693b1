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

/// The numbers that a stepper is made from: p, and the first of Campaign::constants, times R.
inline constexpr size_t constant_count = max_rotations - 1;

/// On a binary curve, the mark takes the key from this bit on, which is above those of any index.
inline constexpr size_t binary_mark_shift = 12;

/// The Frobenius walk's j is from 3 to 10.
inline constexpr size_t least_frobenius_power = 3;
inline constexpr size_t frobenius_powers = 8;

/// The fields that have bitsliced circuits. Each has an optimal normal basis of type II.
inline constexpr size_t sliced_degrees[] = {41, 131};

/// How a table holds a linear map. It has a part for each byte of the argument.
enum class MapLayout : uint8_t {
    bytes,     ///< The images of the byte's 256 values.
    nibbles,   ///< For each byte of the image, those of the 16 values of each half.
    matrices,  ///< For each byte of the image, a matrix as GFNI takes it.
};

LANEWISE_INLINE constexpr size_t map_words(MapLayout layout, size_t bytes, size_t limbs) {
    return bytes * limbs * (layout == MapLayout::bytes ? 256 : (layout == MapLayout::nibbles ? 32 : 8));
}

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
    uint64_t rotations = 0;    ///< Half the number of automorphisms, or 1.
    uint64_t entries = 0;      ///< r + 1; or 2r, if it looks ahead.
    uint64_t negative = 0;     ///< How much further on a row's negative is, or 0 if negation is not used.
    uint64_t indices = 0;      ///< r, a power of two.
    uint64_t remembered = 0;   ///< The top bit of each field of a history that counts.
    uint64_t mark_mask = 0;    ///< A point is distinguished if these bits of its mark are zero.
    uint64_t looks_ahead = 0;  ///< Whether a step that would repeat its index is discarded.
    uint64_t cutoff = 0;       ///< That of the Frobenius walk, or 0.
};

}  // namespace lanewise::rho
