// The McBits engine, as each back end exports it. Everything but the code and the public key is secret.
//
// A Goppa polynomial g is monic, and is given by its t lower coefficients. The support is a permutation pi of
// 0 .. q - 1: position j of a word belongs to the field element whose bits are those of pi(j) reversed.
#pragma once

#include "crypto/mcbits/code.hpp"
#include "lanewise/backend.hpp"

namespace lanewise::mcbits {

struct Kernels {
    Backend backend;

    /// The size of `scratch` below, which is aligned to 64 bytes.
    size_t (*scratch_bytes)(const Code& code);

    /// The minimal polynomial of the element whose coefficients are t 16-bit words, cut to m bits.
    /// Returns the mask of its degree being t.
    uint64_t (*irreducible)(const Code& code, uint16_t* g, const uint8_t* words);

    /// The permutation that sorts q 32-bit words. Returns the mask of their being distinct.
    uint64_t (*field_ordering)(const Code& code, uint16_t* pi, const uint8_t* words, void* scratch);

    /// Writes the rows of T, where (I | T) is the reduced parity-check matrix. If `pivots` is not null, the
    /// last 32 pivots may lie in 64 columns: it gets their mask, and pi is changed to move them into place.
    /// Returns false, which is public, if there is no such form.
    bool (*public_matrix)(const Code& code, uint8_t* rows, uint16_t* pi, uint64_t* pivots, const uint16_t* g,
                          void* scratch);

    void (*control_bits)(const Code& code, uint8_t* control, const uint16_t* pi, void* scratch);

    /// The word with ones at t positions below n. Returns false, which is public, if two are equal.
    bool (*place_errors)(const Code& code, Word& error, const uint16_t* positions);

    /// (I | T) times `error`. Returns false if a row of T has set padding bits.
    bool (*encode)(const Code& code, uint8_t* syndrome, const uint8_t* rows, const Word& error);

    /// Finds the word of weight t with that syndrome, whose padding bits are clear. Returns the mask of there
    /// being one; if not, `error` is arbitrary. The coefficients of g are 16-bit words, as in a secret key.
    uint64_t (*decode)(const Code& code, Word& error, const uint8_t* syndrome, const uint8_t* g,
                       const uint8_t* control);

    /// The part of `decode` that depends on g alone.
    void (*scaling)(const Code& code, uint8_t* scaling, const uint8_t* g);

    /// The rest of it.
    uint64_t (*decode_prepared)(const Code& code, Word& error, const uint8_t* syndrome,
                                const DecodingKey& key);

    /// The most that the next two take at once. Their cost depends little on the count.
    size_t lanes;

    /// Fewer errors than this are encoded faster one at a time.
    size_t least_to_encode;

    /// The size of their `scratch`.
    size_t (*batch_scratch_bytes)(const Code& code);

    /// As `encode`, for a key whose padding bits are clear. Each error is followed by word_slack readable
    /// bytes.
    void (*encode_batch)(const Code& code, Strided<uint8_t> syndromes, const uint8_t* rows,
                         Strided<const uint8_t> errors, size_t count, void* scratch);

    /// As `decode_prepared`, with each lane's key, and its mask in `decoded`. The word_slack bytes after each
    /// error may be overwritten. It is faster if all the pointers in `keys` are equal.
    void (*decode_batch)(const Code& code, Strided<uint8_t> errors, uint64_t* decoded,
                         Strided<const uint8_t> syndromes, const DecodingKey* const* keys, size_t count,
                         void* scratch);

    static const Kernels portable;
    static const Kernels avx2;
    static const Kernels avx512;
    static const Kernels neon;
};

}  // namespace lanewise::mcbits
