// The multiplier of arith/montgomery.hpp for AVX-512 IFMA.
#pragma once

#include "avx512/lanes.hpp"

namespace lanewise::avx512 {

struct LimbMultiplier {
    using Word = Lanes::Vec;
    using Sum = Word;
    static constexpr size_t radix = 52;
    static constexpr bool splits = true;

    LANEWISE_INLINE static void add_product(Sum& low, Sum& high, Word a, Word b) {
        low = as<Sum>(_mm512_madd52lo_epu64(Lanes::raw(low), Lanes::raw(a), Lanes::raw(b)));
        high = as<Sum>(_mm512_madd52hi_epu64(Lanes::raw(high), Lanes::raw(a), Lanes::raw(b)));
    }

    LANEWISE_INLINE static Word low_product(Word a, Word b) {
        return as<Word>(_mm512_madd52lo_epu64(_mm512_setzero_si512(), Lanes::raw(a), Lanes::raw(b)));
    }

    LANEWISE_INLINE static Word least(Word a, Word b) { return a < b ? a : b; }
};

/// For the low halves of words.
struct HalfMultiplier {
    using Word = Lanes::Vec;
    static constexpr size_t radix = 32;
    static constexpr bool splits = false;

    LANEWISE_INLINE static Word product(Word a, Word b) {
        return as<Word>(_mm512_mul_epu32(Lanes::raw(a), Lanes::raw(b)));
    }

    LANEWISE_INLINE static Word low_product(Word a, Word b) { return product(a, b) & 0xffffffff; }
    LANEWISE_INLINE static Word least(Word a, Word b) { return LimbMultiplier::least(a, b); }
};

}  // namespace lanewise::avx512
