// The members that analysis/rho/passes.hpp asks of a Multiplier.
#pragma once

#include "avx512/lanes.hpp"

namespace lanewise::avx512 {

struct WalkLanes {
    LANEWISE_INLINE static uint32_t signs(Lanes::U64 word) { return _mm512_movepi64_mask(Lanes::raw(word)); }

    /// Plain loads are faster than the gather instruction.
    LANEWISE_INLINE static void gather(Lanes::U64& a, Lanes::U64& b, const uint64_t* table,
                                       const size_t* offsets) {
        const auto every_other = [&](const size_t* first) LANEWISE_INLINE_LAMBDA {
            __m512i pairs = _mm512_broadcast_i32x4(load<__m128i>(table + first[0]));
            pairs = _mm512_inserti32x4(pairs, load<__m128i>(table + first[2]), 1);
            pairs = _mm512_inserti32x4(pairs, load<__m128i>(table + first[4]), 2);
            return _mm512_inserti32x4(pairs, load<__m128i>(table + first[6]), 3);
        };
        const __m512i even = every_other(offsets);
        const __m512i odd = every_other(offsets + 1);
        a = as<Lanes::U64>(_mm512_unpacklo_epi64(even, odd));
        b = as<Lanes::U64>(_mm512_unpackhi_epi64(even, odd));
    }
};

}  // namespace lanewise::avx512
