// BLAKE2b of one input and many counters.
#pragma once

#include "base/compiler.hpp"

namespace lanewise::equihash {

struct Midstate {
    uint64_t state[8];
    uint64_t absorbed;
    uint64_t tail[32];  ///< The rest of the input, and zeros. The counter may run into a second block.
    size_t tail_bytes;
};

inline constexpr size_t hash_batch = 64;

struct Kernels {
    /// Writes 64 bytes for each of a batch of counters.
    void (*hash)(uint8_t* out, const Midstate& start, uint32_t first);

    static const Kernels portable;
    static const Kernels avx2;
    static const Kernels avx512;
    static const Kernels neon;
};

}  // namespace lanewise::equihash
