// The multiplier of arith/montgomery.hpp for AVX2.
#pragma once

#include "avx2/lanes.hpp"

namespace lanewise::avx2 {

/// Up to four limbs may have 30 bits.
template <size_t Radix = 29>
struct LimbMultiplier {
    using Word = Lanes::Vec;
    using Sum = Word;
    static constexpr size_t radix = Radix;
    static constexpr bool splits = false;

    LANEWISE_INLINE static Word product(Word a, Word b) {
        return as<Word>(_mm256_mul_epu32(Lanes::raw(a), Lanes::raw(b)));
    }

    /// The empty statement keeps the compiler from regrouping the sums, which would make it spill.
    LANEWISE_INLINE static void add_product(Sum& low, Sum& /*high*/, Word a, Word b) {
        low += product(a, b);
        asm("" : "+x"(low));
    }

    LANEWISE_INLINE static Word low_product(Word a, Word b) { return product(a, b) & (pow2(radix) - 1); }

    /// For arith/word_ring.hpp. The top bit of a decides.
    LANEWISE_INLINE static Word least(Word a, Word b) {
        return as<Word>(_mm256_blendv_pd(as<__m256d>(a), as<__m256d>(b), as<__m256d>(a)));
    }
};

}  // namespace lanewise::avx2
