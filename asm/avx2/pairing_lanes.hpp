// What crypto/pairing asks of four lanes, be they integers or doubles.
#pragma once

#include "avx2/lanes.hpp"

namespace lanewise::avx2 {

template <class Vector>
struct PairingLanes {
    using Word = Vector;
    using Bits = Lanes::Vec;
    static constexpr size_t lanes = 4;

    template <class Lane>
    LANEWISE_INLINE static Bits gather(Lane lane) {
        return Bits{lane(0), lane(1), lane(2), lane(3)};
    }

    LANEWISE_INLINE static Word select(Bits mask, Word a, Word b) {
        return as<Word>(_mm256_blendv_pd(as<__m256d>(b), as<__m256d>(a), as<__m256d>(mask)));
    }

    LANEWISE_INLINE static Word widen(Word a) { return a; }

    /// On doubles, compilers find the shuffles that stay within halves.
    template <size_t... From>
    LANEWISE_INLINE static Word shuffle(Word a, Word b) {
        return as<Word>(__builtin_shufflevector(as<__m256d>(a), as<__m256d>(b), From...));
    }

    LANEWISE_INLINE static Word subtract_and_add(Word a, Word b) { return shuffle<0, 5, 2, 7>(a - b, a + b); }

    LANEWISE_INLINE static Word repeat(const Word& a, size_t half) {
        return as<Word>(_mm256_broadcast_pd(reinterpret_cast<const __m128d*>(&a) + half));
    }

    LANEWISE_INLINE static Word join(const Word& a, const Word& b, size_t half) {
        return as<Word>(_mm256_loadu2_m128i(reinterpret_cast<const __m128i*>(&b) + half,
                                            reinterpret_cast<const __m128i*>(&a) + half));
    }
};

}  // namespace lanewise::avx2
