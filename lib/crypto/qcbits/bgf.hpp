// BIKE's black-gray-flip decoder. It always makes seven counting passes, and never says whether it succeeded.
#pragma once

#include "crypto/qcbits/sparse.hpp"

namespace lanewise::qcbits {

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
