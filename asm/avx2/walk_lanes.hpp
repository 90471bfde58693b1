// The members that analysis/rho/passes.hpp asks of a Multiplier.
#pragma once

#include "avx2/lanes.hpp"

namespace lanewise::avx2 {

struct WalkLanes {
    LANEWISE_INLINE static uint32_t signs(Lanes::U64 word) {
        return static_cast<uint32_t>(_mm256_movemask_pd(as<__m256d>(word)));
    }

    /// Plain loads are faster than the gather instruction.
    LANEWISE_INLINE static void gather(Lanes::U64& a, Lanes::U64& b, const uint64_t* table,
                                       const size_t* offsets) {
        const auto every_other = [&](const size_t* first) LANEWISE_INLINE_LAMBDA {
            return _mm256_set_m128i(load<__m128i>(table + first[2]), load<__m128i>(table + first[0]));
        };
        const __m256i even = every_other(offsets);
        const __m256i odd = every_other(offsets + 1);
        a = as<Lanes::U64>(_mm256_unpacklo_epi64(even, odd));
        b = as<Lanes::U64>(_mm256_unpackhi_epi64(even, odd));
    }
};

}  // namespace lanewise::avx2
