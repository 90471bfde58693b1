// Keccak on many short inputs.
#pragma once

#include "base/compiler.hpp"

namespace lanewise::bada55 {

/// Seeds of 32 bytes that end in a big-endian counter of 8.
struct SeedJob {
    static constexpr size_t counter_word = 3;

    uint64_t state[25];  ///< With the rest of the seed, and the padding.
    uint64_t mask;       ///< A seed is wanted if the first word of its hash has `value` there.
    uint64_t value;
    uint64_t constants[24];  ///< Those of the rounds, where a GPU can read them too.
};

/// A GPU has no built-in for it, and other compilers know this form.
LANEWISE_INLINE uint64_t swap_bytes(uint64_t x) {
    x = (x & 0x00ff00ff00ff00ff) << 8 | (x >> 8 & 0x00ff00ff00ff00ff);
    x = (x & 0x0000ffff0000ffff) << 16 | (x >> 16 & 0x0000ffff0000ffff);
    return x << 32 | x >> 32;
}

inline constexpr size_t hash_lanes = 8;

struct Kernels {
    /// How many counters from `first` on are not wanted, up to `count`.
    uint64_t (*skip)(const SeedJob& job, uint64_t first, uint64_t count);

    /// Word w of state i is at w hash_lanes + i.
    void (*permute)(uint64_t* states);

    static const Kernels portable;
    static const Kernels avx2;
    static const Kernels avx512;
    static const Kernels neon;
};

}  // namespace lanewise::bada55
