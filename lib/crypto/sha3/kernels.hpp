// Keccak, as each back end exports it.
#pragma once

#include "base/bits.hpp"
#include "lanewise/backend.hpp"

namespace lanewise::sha3 {

/// Hashes `count` messages of `size` bytes, each to `digest_size` bytes.
using HashMany = void (*)(Strided<uint8_t> digests, size_t digest_size, Strided<const uint8_t> messages,
                          size_t size, size_t count);

struct Kernels {
    Backend backend;
    void (*permute)(uint64_t* state);
    void (*permute_two)(uint64_t* first, uint64_t* second);
    HashMany shake256_many;
    HashMany sha3_256_many;
    HashMany sha3_384_many;

    static const Kernels portable;
    static const Kernels avx2;
    static const Kernels avx512;
    static const Kernels neon;
};

}  // namespace lanewise::sha3
