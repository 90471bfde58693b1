// How kernels see a natural number.
#pragma once

#include "base/bits.hpp"

namespace lanewise::arith {

/// Little-endian words, of which the last is not zero.
struct Words {
    const uint64_t* data;
    size_t size;

    /// For a number that is not zero.
    [[nodiscard]] LANEWISE_INLINE size_t bits() const {
        return 64 * size - static_cast<size_t>(__builtin_clzll(data[size - 1]));
    }

    /// The 64 bits from `position` on. A position that has wrapped around below zero brings in zeros.
    [[nodiscard]] LANEWISE_INLINE uint64_t at_bit(size_t position) const {
        const size_t low = position / 64;
        const size_t high = (position + 64) / 64;
        return (low < size ? data[low] >> position % 64 : 0) |
               (high < size ? data[high] << 1 << (63 - position % 64) : 0);
    }
};

}  // namespace lanewise::arith
