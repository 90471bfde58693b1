// Kernels::slice, for a lane type of 256 bits.
#pragma once

#include "arith/lanes.hpp"
#include "crypto/auth256/kernels.hpp"

namespace lanewise::auth256 {

/// Layout b has 256 / b segments on each side, and a segment has b vectors of 256 / b planes each. So vector
/// v of every segment forms a square matrix of b-bit cells, which is transposed.
template <class L>
void slice(void* unit, const uint8_t* from, size_t layout) {
    using V = typename L::Vec;
    static_assert(L::bits == 256);
    V* const planes = static_cast<V*>(unit);
    const size_t log = trailing_zeros(layout);
    for (size_t i = 0; i < 512; ++i) {
        const size_t segment = i >> log;
        planes[segment % 2 * 256 + ((i & (layout - 1)) << (8 - log)) + segment / 2] =
            load<V>(from + i * L::bytes);
    }
    unrolled<8>([&]<size_t Step>() LANEWISE_INLINE_LAMBDA {
        const size_t distance = pow2(Step) >> log;
        for (size_t i = 0; distance != 0 && i < 256; ++i) {
            V* const pair = planes + i + (i & (0 - distance));
            L::template exchange<pow2(Step)>(pair[0], pair[distance]);
        }
    });
}

}  // namespace lanewise::auth256
