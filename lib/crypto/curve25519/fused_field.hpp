// Products for a multiplier that adds the low or the high 52 bits of a product to a word, as IFMA does.
//
// Limbs have 51 bits. The sum of two carried ones could exceed the multiplier's 52, so a product is not
// carried at all: its limbs stay below 2^60, and factor() carries once, after the sums.
#pragma once

#include "crypto/curve25519/limb_field.hpp"

namespace lanewise::curve25519 {

template <class M>
struct FusedField : LimbField<M, 5, 512> {
    using Base = LimbField<M, 5, 512>;
    using Element = typename Base::Element;
    using Word = typename M::Word;

    LANEWISE_INLINE static Element factor(const Element& a) { return Base::long_factor(a); }

    /// A high half has twice the weight of the limb that it falls into.
    LANEWISE_INLINE static Element mul(const Element& f, const Element& g) {
        return folded<2>([&](Word& sum, size_t k, size_t i, size_t power) LANEWISE_INLINE_LAMBDA {
            if (const size_t j = k - power - i; j < 5) {
                sum = add_half(sum, f.limb[i], g.limb[j], power);
            }
        });
    }

    /// A product of two different limbs counts twice as well.
    LANEWISE_INLINE static Element sqr(const Element& f) {
        return folded<3>([&](Word& sum, size_t k, size_t i, size_t power) LANEWISE_INLINE_LAMBDA {
            LANEWISE_UNROLL
            for (size_t half = 0; half < 2; ++half) {
                if (const size_t j = k - half - i; j < 5 && i <= j && half + (i < j ? 1 : 0) == power) {
                    sum = add_half(sum, f.limb[i], f.limb[j], half);
                }
            }
        });
    }

    LANEWISE_INLINE static Element scale_add(const Element& a, uint64_t k, const Element& b) {
        return scaled(a, M::splat(k), b);
    }

    /// With four lanes: b in the first, scale_add in the second, and sqr(a) in the others.
    LANEWISE_INLINE static Element scale_add_or_sqr(const Element& a, uint64_t k, const Element& b) {
        const Word scales = M::template shuffle<0, 5, 2, 3>(M::splat(0), M::splat(k));
        return Base::template shuffle<0, 1, 6, 7>(scaled(a, scales, b), sqr(a));
    }

private:
    LANEWISE_INLINE static Word add_half(Word sum, Word a, Word b, size_t half) {
        return half == 0 ? M::add_low(sum, a, b) : M::add_high(sum, a, b);
    }

    /// Five columns from `first` on, plus 19 times `above`. add_terms(sum, k, i, power) adds what limb i
    /// brings to column k with the weight 2^power. The columns take turns, so that none waits for its last
    /// term.
    ///
    /// Horner's rule takes the fewest instructions, which is what counts with an operation in each lane. A
    /// single operation has four lanes and waits for each product, so there the weights are summed side by
    /// side.
    template <size_t Powers, class AddTerms>
    LANEWISE_INLINE static Element columns(AddTerms add_terms, size_t first, const Element& above) {
        constexpr bool horner = M::lanes != 4;
        Element total = {};
        LANEWISE_UNROLL
        for (size_t step = 1; step <= Powers; ++step) {
            const size_t power = Powers - step;
            // 19 is 16 + 2 + 1.
            Element sums = Base::each_limb([&](size_t k) LANEWISE_INLINE_LAMBDA {
                const Word before = step == 1 ? above.limb[k] << (4 - power) : total.limb[k] + total.limb[k];
                return !horner ? Word{} : power < 2 ? before + above.limb[k] : before;
            });
            LANEWISE_UNROLL
            for (size_t term = 0; term < 25; ++term) {
                add_terms(sums.limb[term % 5], first + term % 5, term / 5, power);
            }
            total = Base::each_limb([&](size_t k) LANEWISE_INLINE_LAMBDA {
                return horner ? sums.limb[k] : total.limb[k] + (sums.limb[k] << power);
            });
        }
        return Base::each_limb([&](size_t k) LANEWISE_INLINE_LAMBDA {
            const Word& c = above.limb[k];
            return horner ? total.limb[k] : (total.limb[k] + c) + ((c + c) + (c << 4));
        });
    }

    template <size_t Powers, class AddTerms>
    LANEWISE_INLINE static Element folded(AddTerms add_terms) {
        return columns<Powers>(add_terms, 0, columns<Powers>(add_terms, 5, Element{}));
    }

    LANEWISE_INLINE static Element scaled(const Element& a, Word k, const Element& b) {
        return Base::each_limb([&](size_t i) LANEWISE_INLINE_LAMBDA {
            const Word high = M::add_high(Word{}, a.limb[(i + 4) % 5], k);
            return M::add_low(b.limb[i], a.limb[i], k) + (i == 0 ? M::small_product(high, 38) : high + high);
        });
    }
};

}  // namespace lanewise::curve25519
