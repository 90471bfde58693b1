// CFS, as each back end exports it. Everything is secret but the code, the public key, the hashes and the
// positions that are returned. A Goppa polynomial g is given by its t lower coefficients, as 32-bit words.
#pragma once

#include "crypto/cfs/profile.hpp"
#include "lanewise/backend.hpp"

namespace lanewise::cfs {

enum class Attempt { failed, found, faulty };

struct Kernels {
    Backend backend;

    /// The sizes of `scratch` and `state` below, which are aligned to 64 bytes.
    size_t (*scratch_bytes)(const Code& code);
    size_t (*state_bytes)(const Code& code);

    /// Makes a key from q 64-bit words and t 32-bit ones. Returns false, which is public, if they give none.
    bool (*make_key)(const Code& code, uint8_t* rows, uint8_t* g, uint8_t* support, const uint8_t* words,
                     void* scratch);

    /// Begins to decode a syndrome of r bits, with one chunk of first guesses. The support must stay in
    /// place.
    void (*start)(const Code& code, void* state, const uint8_t* g, const uint8_t* support,
                  const uint8_t* syndrome, const uint8_t* first_guesses);

    /// Pairs each of those with a second guess, the low m bits of `word`. The first pair that decodes gives
    /// t + 2 increasing positions. They are checked against the syndrome, and `faulty` if that fails.
    Attempt (*attempt)(const Code& code, void* state, uint32_t* positions, uint32_t word);

    static const Kernels portable;
    static const Kernels avx2;
    static const Kernels avx512;
    static const Kernels neon;
};

}  // namespace lanewise::cfs
