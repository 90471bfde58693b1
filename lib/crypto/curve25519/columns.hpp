// How numbers, points and digits lie in memory between kernels. An element of the field is always below
// p = 2^255 - 19 there, so equal elements have equal words.
#pragma once

#include "base/bits.hpp"

namespace lanewise::curve25519 {

/// 256 bits, the low word first.
struct Number {
    uint64_t word[4];
};

/// Numbers side by side, so that one load brings the same word of each.
template <size_t Width>
struct Columns {
    uint64_t word[4][Width];

    [[nodiscard]] LANEWISE_INLINE Number get(size_t lane) const {
        return {{word[0][lane], word[1][lane], word[2][lane], word[3][lane]}};
    }

    LANEWISE_INLINE void set(size_t lane, const Number& number) {
        for (size_t i = 0; i < 4; ++i) {
            word[i][lane] = number.word[i];
        }
    }
};

/// One point (Y : X : Z : T) of the Edwards curve, or the addend (Y + X, Y - X, 2Z, 2dT) that stands for it.
using Quad = Columns<4>;

/// Batches come in blocks of the widest vector's lanes. A narrower back end takes a block in parts.
inline constexpr size_t block_lanes = 8;

using NumberBlock = Columns<block_lanes>;

struct PointBlock {
    NumberBlock y, x, z, t;
};

/// A signed digit is a byte with its absolute value, and this bit for a minus.
inline constexpr uint8_t minus_bit = 0x80;

/// The digits of one scalar, the lowest first.
struct Digits {
    uint8_t at[64];
};

struct DigitBlock {
    uint8_t at[64][block_lanes];
};

/// A comb for a point P has a row for each digit of a scalar below 2^253, in radix 32.
inline constexpr size_t comb_bits = 5;
inline constexpr size_t comb_rows = 51;

/// Row i has the multiples 1 to 16 of 32^i P, each k at index k % 16, as (y + x) / 2, (y - x) / 2 and dxy.
struct CombRow {
    Columns<16> sum, difference, product;
};

/// Points that change take digits in radix 16.
inline constexpr size_t window_bits = 4;

// The coefficient d of -x^2 + y^2 = 1 + d x^2 y^2, which is -121665 / 121666, and more that follows from the
// curve. The build computes them, in write_tables.cpp.
struct Constants {
    Number d, twice_d, half, root_of_minus_one;
};

inline constexpr size_t base_odd_multiples = 64;

extern const Constants constants;
extern const CombRow base_comb[comb_rows];

/// The addends of B, 3B, ..., 127B, and then of 2^128 times those. Each has Z = 1 / 2.
extern const Quad base_addends[2 * base_odd_multiples];

}  // namespace lanewise::curve25519
