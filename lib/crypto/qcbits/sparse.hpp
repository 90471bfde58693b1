// Sparse elements, as secret lists of indices.
#pragma once

#include "crypto/qcbits/ring.hpp"
#include "lanewise/sha3.hpp"

namespace lanewise::qcbits {

/// Distinct indices below n, from a fixed number of bytes. Rejection sampling would leak the key by its time.
void sample(std::span<uint32_t> indices, size_t n, sha3::Sponge& stream);

/// Throws Error unless the mask is set. Whether a key is well formed says nothing about one that is, so the
/// verdict is public.
void require_of_key(uint64_t mask, std::string_view complaint, std::string_view set);

/// The two halves of a parity-check matrix, as lists of d indices and as elements.
struct SparseKey {
    uint32_t indices[2][255];
    size_t d;
    Element h[2];

    [[nodiscard]] std::span<uint32_t> list(size_t half) { return {indices[half], d}; }
    [[nodiscard]] std::span<const uint32_t> list(size_t half) const { return {indices[half], d}; }

    /// Computes h from lists that have been read. Throws Error, which names the set, if they are no sets of
    /// indices below r.
    void expand(const Ring& ring, std::string_view set);
};

}  // namespace lanewise::qcbits
