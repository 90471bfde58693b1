// BIKE's black-gray-flip decoder. It always makes seven counting passes, and never says whether it succeeded.
#pragma once

#include "crypto/qcbits/ring.hpp"

namespace lanewise::qcbits {

/// The two halves of a parity-check matrix, as lists of d indices and as elements.
struct SparseKey {
    uint32_t indices[2][255];
    size_t d;
    Element h[2];

    [[nodiscard]] std::span<const uint32_t> list(size_t half) const { return {indices[half], d}; }
};

/// The threshold is (constant + slope * the syndrome's weight) / 10^8, but at least `least`.
struct ThresholdRule {
    uint64_t constant;
    uint64_t slope;
    uint64_t least;
};

/// Looks for an error with error[0] + error[1] * h1 / h0 = c.
void decode_bgf(const Ring& ring, Element (&error)[2], const Element& c, const SparseKey& key,
                const ThresholdRule& rule);

}  // namespace lanewise::qcbits
