// Hash256 (Chou's thesis, chapter 6) in the layout b = 256, as each back end exports it.
//
// A unit is 256 left factors and then 256 right ones, which are elements of K, a field of degree 32 over
// F256. Each half is 256 planes of 32 bytes, and plane 8 i + k holds bit k of coefficient i of every factor.
// The coefficients are in the basis of the additive FFT, so it needs no radix conversion.
//
// The FFT is a tree. Node n has the butterflies (a, b) -> (a + c b, a + (c + 1) b), where c is point 2 n, and
// passes their two halves to nodes 2 n and 2 n + 1. Nodes 0 and 1 both get all 32 coefficients. The products
// are added up point by point and lane by lane. Only `finish` folds the lanes, interpolates and reduces,
// which is one linear map.
#pragma once

#include "base/compiler.hpp"
#include "lanewise/backend.hpp"

namespace lanewise::auth256 {

inline constexpr size_t unit_bytes = 16384;

/// Memory is aligned to 64 bytes. The sums begin as zeros. Time depends on no data.
struct Kernels {
    Backend backend;
    size_t sum_bytes;
    size_t work_bytes;

    /// Adds the products of so many units of message XOR key to the sums.
    void (*add)(void* sums, void* work, const uint8_t* message, const uint8_t* key, size_t units);

    /// Writes the 32 bytes of the hash, and clears the sums.
    void (*finish)(uint8_t* hash, void* sums);

    /// Turns `unit_bytes` in a layout that is a power of two below 256 into one unit.
    void (*slice)(void* unit, const uint8_t* from, size_t layout);

    static const Kernels portable;
    static const Kernels avx2;
    static const Kernels avx512;
    static const Kernels neon;
};

}  // namespace lanewise::auth256
