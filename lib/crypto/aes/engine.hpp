// What an implementation of AES and GHASH exports. Time depends on lengths only, but for the table engine.
#pragma once

#include "base/compiler.hpp"

namespace lanewise::aes {

inline constexpr size_t max_rounds = 14;

struct Schedule {
    size_t rounds;
    uint32_t words[4 * (max_rounds + 1)];  ///< Little-endian, so that they are the round keys' bytes.
};

/// The first block of a run of counter mode. Its last four bytes count, and wrap.
struct Start {
    uint8_t block[16];
    bool is_public;  ///< If so, time may depend on it. GCM derives a secret one from most sizes of nonce.
};

/// `cipher` and `powers` are an engine's own forms of the round keys and of GHASH's key, aligned to 64 bytes.
/// `y` is GHASH's state, as a block.
struct Engine {
    /// CTR and GHASH in one pass, over as many whole batches as fit. Returns their size.
    using Fused = size_t (*)(const void* cipher, const void* powers, const Start& start, uint8_t* y,
                             uint8_t* out, const uint8_t* in, size_t size);

    const char* name;
    size_t cipher_bytes;
    size_t powers_bytes;

    uint32_t (*substitute)(uint32_t word);  ///< The S-box on each byte.
    void (*prepare_cipher)(void* cipher, const Schedule& schedule);
    void (*prepare_powers)(void* powers, const uint8_t* h);

    void (*ctr)(const void* cipher, const Start& start, uint8_t* out, const uint8_t* in, size_t size);
    void (*hash)(const void* powers, uint8_t* y, const uint8_t* data, size_t blocks);

    Fused seal;  ///< Null if there is nothing to gain.
    Fused open;

    static const Engine table;
    static const Engine bitsliced_portable;
    static const Engine bitsliced_sse;
    static const Engine bitsliced_avx2;
    static const Engine bitsliced_avx512;
    static const Engine bitsliced_neon;
    static const Engine aesni_sse;
    static const Engine aesni_avx2;
    static const Engine vaes_avx2;
    static const Engine vaes_avx512;
    static const Engine armv8_neon;
};

}  // namespace lanewise::aes
