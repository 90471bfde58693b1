// BIKE's black-gray-flip decoder. It always makes seven counting passes, and never says whether it succeeded.
#pragma once

#include "crypto/qcbits/sparse.hpp"

namespace lanewise::qcbits {

/// The threshold is (constant + slope * the syndrome's weight) / 10^8, but at least `majority`. The second
/// looks at the black and the gray positions ask for one more than the majority.
struct ThresholdRule {
    uint64_t constant;
    uint64_t slope;
    uint64_t majority;
};

/// Looks for an error with error[0] + error[1] * h1 / h0 = c.
void decode_bgf(const Ring& ring, Pair& error, const Element& c, const CheckMatrix& key,
                const ThresholdRule& rule);

}  // namespace lanewise::qcbits
