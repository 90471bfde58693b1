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
        return folded<2>([&](Word sum, size_t k, size_t power) LANEWISE_INLINE_LAMBDA {
            each_pair(k - power, [&](size_t i, size_t j) LANEWISE_INLINE_LAMBDA {
                sum = add_half(sum, f.limb[i], g.limb[j], power);
            });
            return sum;
        });
    }

    /// A product of two different limbs counts twice as well.
    LANEWISE_INLINE static Element sqr(const Element& f) {
        return folded<3>([&](Word sum, size_t k, size_t power) LANEWISE_INLINE_LAMBDA {
            LANEWISE_UNROLL
            for (size_t half = 0; half < 2; ++half) {
                each_pair(k - half, [&](size_t i, size_t j) LANEWISE_INLINE_LAMBDA {
                    if (i <= j && half + (i < j ? 1 : 0) == power) {
                        sum = add_half(sum, f.limb[i], f.limb[j], half);
                    }
                });
            }
            return sum;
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
    /// All limbs i and j with i + j = k.
    template <class Body>
    LANEWISE_INLINE static void each_pair(size_t k, Body body) {
        LANEWISE_UNROLL
        for (size_t i = 0; i < 5; ++i) {
            if (k - i < 5) {
                body(i, k - i);
            }
        }
    }

    LANEWISE_INLINE static Word add_half(Word sum, Word a, Word b, size_t half) {
        return half == 0 ? M::add_low(sum, a, b) : M::add_high(sum, a, b);
    }

    /// Column k, plus 19 times `above`. add_terms(sum, k, power) adds its terms with the weight 2^power.
    ///
    /// Horner's rule takes the fewest instructions, which is what counts with an operation in each lane. A
    /// single operation has four lanes and waits for each product, so there the weights are summed side by
    /// side.
    template <size_t Powers, class AddTerms>
    LANEWISE_INLINE static Word column(AddTerms add_terms, size_t k, Word above) {
        Word sum = {};
        LANEWISE_UNROLL
        for (size_t step = 1; step <= Powers; ++step) {
            const size_t power = Powers - step;
            if constexpr (M::lanes == 4) {
                sum = sum + (add_terms(Word{}, k, power) << power);
            } else {
                // 19 is 16 + 2 + 1.
                sum = step == 1 ? above << (4 - power) : sum + sum;
                sum = add_terms(power < 2 ? sum + above : sum, k, power);
            }
        }
        return M::lanes == 4 ? (sum + above) + ((above + above) + (above << 4)) : sum;
    }

    /// All the upper columns come first, since they have further to go.
    template <size_t Powers, class AddTerms>
    LANEWISE_INLINE static Element folded(AddTerms add_terms) {
        const Element upper = Base::each_limb(
            [&](size_t k) LANEWISE_INLINE_LAMBDA { return column<Powers>(add_terms, k + 5, Word{}); });
        return Base::each_limb(
            [&](size_t k) LANEWISE_INLINE_LAMBDA { return column<Powers>(add_terms, k, upper.limb[k]); });
    }

    LANEWISE_INLINE static Element scaled(const Element& a, Word k, const Element& b) {
        return Base::each_limb([&](size_t i) LANEWISE_INLINE_LAMBDA {
            const Word high = M::add_high(Word{}, a.limb[(i + 4) % 5], k);
            return M::add_low(b.limb[i], a.limb[i], k) + (i == 0 ? M::small_product(high, 38) : high + high);
        });
    }
};

}  // namespace lanewise::curve25519
