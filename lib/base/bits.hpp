// Small integer helpers, fit for kernels. Their arguments are public, except where noted.
#pragma once

#include "base/compiler.hpp"

namespace lanewise {

LANEWISE_INLINE constexpr size_t ceil_div(size_t a, size_t b) {
    return (a + b - 1) / b;
}

LANEWISE_INLINE constexpr size_t round_up(size_t a, size_t multiple) {
    return ceil_div(a, multiple) * multiple;
}

LANEWISE_INLINE constexpr size_t lesser(size_t a, size_t b) {
    return a < b ? a : b;
}

LANEWISE_INLINE constexpr size_t pow2(size_t exponent) {
    return size_t{1} << exponent;
}

/// The least k with 2^k >= a, for a >= 1.
LANEWISE_INLINE constexpr size_t ceil_log2(size_t a) {
    return a == 1 ? 0 : static_cast<size_t>(64 - __builtin_clzll(a - 1));
}

/// For a != 0.
LANEWISE_INLINE constexpr size_t trailing_zeros(uint64_t a) {
    return static_cast<size_t>(__builtin_ctzll(a));
}

/// 1 / a modulo 2^64. Newton's iteration doubles the correct bits, of which a itself has three.
LANEWISE_INLINE constexpr uint64_t inverse_of_odd(uint64_t a) {
    uint64_t inverse = a;
    for (size_t bits = 3; bits < 64; bits *= 2) {
        inverse *= 2 - a * inverse;
    }
    return inverse;
}

/// Reads a little-endian T at any alignment. The value may be secret.
template <class T>
LANEWISE_INLINE T load(const void* from) {
    T value;
    __builtin_memcpy(&value, from, sizeof(T));
    return value;
}

/// As load, but reads at most `size` bytes, and takes the rest as zero.
template <class T>
LANEWISE_INLINE T load_at_most(const void* from, size_t size) {
    if (size >= sizeof(T)) {
        return load<T>(from);
    }
    T value{};
    __builtin_memcpy(&value, from, size);
    return value;
}

/// Writes a little-endian T at any alignment. The value may be secret.
template <class T>
LANEWISE_INLINE void store(void* to, const T& value) {
    __builtin_memcpy(to, &value, sizeof(T));
}

/// Asks for memory that will be read soon to be brought to the L2 cache.
LANEWISE_INLINE void prefetch(const uint8_t* data, size_t size) {
    for (size_t offset = 0; offset < size; offset += 64) {
        __builtin_prefetch(data + offset, 0, 2);
    }
}

/// Byte strings at equal distances.
template <class Byte>
struct Strided {
    Byte* first;
    size_t stride;

    LANEWISE_INLINE Byte* operator[](size_t i) const { return first + i * stride; }
};

}  // namespace lanewise
