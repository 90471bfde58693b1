// The bulk of a ChaCha20-Poly1305 message, as a back end exports it.
#pragma once

#include "crypto/aead/poly1305.hpp"
#include "lanewise/backend.hpp"

namespace lanewise::aead {

struct Kernels {
    /// XORs `size` bytes, a nonzero multiple of batch_bytes, with the keystream from the ChaCha20 block
    /// `state` on, and absorbs the ciphertext into `mac`, which has absorbed nothing yet. The buffers do not
    /// overlap.
    using Pass = void (*)(Poly1305& mac, uint8_t* out, const uint8_t* in, size_t size, const uint32_t* state);

    Backend backend;
    size_t batch_bytes;  ///< A power of two.
    Pass seal;           ///< Null if the back end leaves the whole message to libsodium.
    Pass open;

    /// The keystream alone, likewise. The counter must not wrap.
    void (*stream)(uint8_t* out, size_t size, const uint32_t* state);

    static const Kernels portable;
    static const Kernels avx2;
    static const Kernels avx512;
    static const Kernels neon;
};

}  // namespace lanewise::aead
