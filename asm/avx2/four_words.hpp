// The registers of crypto/curve25519/words.hpp for AVX2.
#pragma once

#include "avx2/lanes.hpp"
#include "crypto/curve25519/words.hpp"

namespace lanewise::avx2 {

struct FourWords : curve25519::VectorWords<4> {
    LANEWISE_INLINE static Control load_bytes(const uint8_t* from) {
        return as<Control>(_mm256_cvtepu8_epi64(_mm_loadu_si32(from)));
    }

    LANEWISE_INLINE static Word product(Word a, Word b) {
        return as<Word>(_mm256_mul_epu32(Lanes::raw(a), Lanes::raw(b)));
    }

    /// The empty statement keeps the compiler from regrouping the sums, which would make it spill.
    LANEWISE_INLINE static void add_product(Word& sum, Word a, Word b) {
        sum += product(a, b);
        asm("" : "+x"(sum));
    }

    LANEWISE_INLINE static Word small_product(Word a, uint64_t b) { return product(a, splat(b)); }

    LANEWISE_INLINE static Word select(Control mask, Word a, Word b) {
        return as<Word>(_mm256_blendv_pd(as<__m256d>(b), as<__m256d>(a), as<__m256d>(mask)));
    }

    /// The permutation moves halves of words.
    LANEWISE_INLINE static Control order(Control lanes) { return (lanes << 1) + (lanes << 33) + pow2(32); }
    LANEWISE_INLINE static Control order(uint64_t a, uint64_t b, uint64_t c, uint64_t d) {
        return order(Control{a, b, c, d});
    }

    LANEWISE_INLINE static Word permute(Word a, Control order) {
        return as<Word>(_mm256_permutevar8x32_epi32(Lanes::raw(a), Lanes::raw(order)));
    }

    class Picker {
    public:
        LANEWISE_INLINE explicit Picker(Control index)
            : order_(order(index)), odd_quarter_(index << 61), upper_half_(index << 60) {}

        LANEWISE_INLINE Word operator()(const uint64_t* row) const {
            return among([&](size_t quarter)
                             LANEWISE_INLINE_LAMBDA { return permute(load(row + 4 * quarter), order_); });
        }

        /// Lane i picks from rows(i).
        template <size_t Count = 4, class Rows>
        [[nodiscard]] LANEWISE_INLINE Word each_from(Rows rows) const {
            const Word low = shuffle<0, 5, 2, 7>((*this)(rows(0)), (*this)(rows(1)));
            if constexpr (Count == 2) {
                return low;
            } else {
                return shuffle<0, 1, 6, 7>(low, shuffle<0, 5, 2, 7>((*this)(rows(2)), (*this)(rows(3))));
            }
        }

    private:
        /// The blend looks only at the top bit.
        template <class Quarter>
        [[nodiscard]] LANEWISE_INLINE Word among(Quarter quarter) const {
            return select(upper_half_, select(odd_quarter_, quarter(3), quarter(2)),
                          select(odd_quarter_, quarter(1), quarter(0)));
        }

        Control order_;
        Control odd_quarter_;
        Control upper_half_;
    };
};

}  // namespace lanewise::avx2
