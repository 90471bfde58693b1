// The six variants of FSB, and its constants.
#pragma once

#include "base/bits.hpp"

namespace lanewise::fsb {

/// The matrix has `blocks` blocks of columns. A byte of the state and a field of the message pick a column in
/// each, and their sum is the next state.
struct Variant {
    size_t size;
    size_t blocks;  ///< And so many bytes has a column.
    size_t prime;
    size_t field_bits;

    [[nodiscard]] LANEWISE_INLINE constexpr size_t rows() const { return 8 * blocks; }
    [[nodiscard]] LANEWISE_INLINE constexpr size_t columns() const { return blocks << (8 + field_bits); }
    [[nodiscard]] LANEWISE_INLINE constexpr size_t input_bytes() const { return blocks / 8 * field_bits; }
};

inline constexpr size_t variant_count = 6;
inline constexpr Variant variants[variant_count] = {{48, 24, 197, 6},    {160, 80, 653, 6},
                                                    {224, 112, 907, 6},  {256, 128, 1061, 6},
                                                    {384, 184, 1483, 5}, {512, 248, 1987, 5}};

inline constexpr size_t pi_bytes = 272'384;

/// The parities of the decimals of pi, the first in the highest bit. write_pi.cpp makes them.
extern const uint8_t pi_parities[pi_bytes];

}  // namespace lanewise::fsb
