// Constant-time building blocks. A mask is a word of all zeros or all ones.
#pragma once

#include "base/compiler.hpp"

namespace lanewise::ct {

/// Returns x, but hides from the optimiser what it can be, so that a mask cannot turn back into a branch.
LANEWISE_INLINE uint64_t barrier(uint64_t x) {
    asm("" : "+r"(x));
    return x;
}

/// The mask of the lowest bit of x.
LANEWISE_INLINE uint64_t bit_mask(uint64_t x) {
    return 0 - barrier(x & 1);
}

LANEWISE_INLINE uint64_t nonzero_mask(uint64_t x) {
    return bit_mask(barrier(x | (0 - x)) >> 63);
}

LANEWISE_INLINE uint64_t equal_mask(uint64_t a, uint64_t b) {
    return ~nonzero_mask(a ^ b);
}

/// The mask of a < b, for a and b below 2^63.
LANEWISE_INLINE uint64_t less_mask(uint64_t a, uint64_t b) {
    return bit_mask(barrier(a - b) >> 63);
}

/// The mask of low <= x <= high, for values below 2^63.
LANEWISE_INLINE uint64_t range_mask(uint64_t x, uint64_t low, uint64_t high) {
    return ~bit_mask(barrier((x - low) | (high - x)) >> 63);
}

LANEWISE_INLINE uint64_t select(uint64_t mask, uint64_t if_set, uint64_t if_clear) {
    return if_clear ^ (mask & (if_set ^ if_clear));
}

/// The number of set bits. The built-in may look it up in a table.
LANEWISE_INLINE uint64_t popcount(uint64_t x) {
    x -= (x >> 1) & 0x5555555555555555;
    x = (x & 0x3333333333333333) + ((x >> 2) & 0x3333333333333333);
    return (((x + (x >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101) >> 56;
}

/// The mask of a[0..size) == b[0..size).
uint64_t equal_mask(const uint8_t* a, const uint8_t* b, size_t size);

/// Copies `size` bytes if the mask is set.
void copy_if(uint64_t mask, uint8_t* to, const uint8_t* from, size_t size);

/// The constant-time check calls this first. Other programs can then use Valgrind without false alarms.
void enable_poison();

/// Under Valgrind, marks memory so that any branch or address that depends on it is reported.
/// Elsewhere it does nothing, so the check runs on the very library that ships.
void poison(const void* data, size_t size);

/// Undoes poison. Every call says why the data is public by design.
void declassify(const void* data, size_t size);

template <class T>
LANEWISE_INLINE T declassified(T value) {
    declassify(&value, sizeof value);
    return value;
}

}  // namespace lanewise::ct
