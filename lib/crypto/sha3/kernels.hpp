// Keccak, as each back end exports it.
#pragma once

#include "base/bits.hpp"
#include "lanewise/backend.hpp"

namespace lanewise::sha3 {

struct Kernels {
    Backend backend;
    void (*permute)(uint64_t* state);

    /// The first 32 bytes of SHAKE256 of each of `count` messages of `size` bytes, back to back.
    void (*shake256_many)(uint8_t* digests, Strided<const uint8_t> messages, size_t size, size_t count);

    static const Kernels portable;
    static const Kernels avx2;
    static const Kernels avx512;
};

}  // namespace lanewise::sha3
