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
        return folded([&](size_t k) LANEWISE_INLINE_LAMBDA {
            Word once = {};
            Word twice = {};
            each_pair(k, [&](size_t i, size_t j) LANEWISE_INLINE_LAMBDA {
                once = M::add_low(once, f.limb[i], g.limb[j]);
            });
            each_pair(k - 1, [&](size_t i, size_t j) LANEWISE_INLINE_LAMBDA {
                twice = M::add_high(twice, f.limb[i], g.limb[j]);
            });
            return once + (twice + twice);
        });
    }

    LANEWISE_INLINE static Element sqr(const Element& f) {
        return folded([&](size_t k) LANEWISE_INLINE_LAMBDA {
            Word sums[3] = {};  // With the weights 1, 2 and 4.
            each_pair(k, [&](size_t i, size_t j) LANEWISE_INLINE_LAMBDA {
                Word& sum = sums[i < j ? 1 : 0];
                sum = i <= j ? M::add_low(sum, f.limb[i], f.limb[j]) : sum;
            });
            each_pair(k - 1, [&](size_t i, size_t j) LANEWISE_INLINE_LAMBDA {
                Word& sum = sums[i < j ? 2 : 1];
                sum = i <= j ? M::add_high(sum, f.limb[i], f.limb[j]) : sum;
            });
            return (sums[0] + (sums[2] << 2)) + (sums[1] + sums[1]);
        });
    }

    LANEWISE_INLINE static Element scale_add(const Element& a, uint64_t k, const Element& b) {
        return scaled(a, M::splat(k), b);
    }

    /// With four lanes: scale_add by (k0, k1) in the first two, and sqr(a) in the others.
    LANEWISE_INLINE static Element scale_add_or_sqr(const Element& a, Word k, const Element& b) {
        return Base::template shuffle<0, 1, 6, 7>(scaled(a, k, b), sqr(a));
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

    /// The upper columns come first, since they have further to go.
    template <class Column>
    LANEWISE_INLINE static Element folded(Column column) {
        const Element upper = Base::each_limb([&](size_t k) LANEWISE_INLINE_LAMBDA {
            const Word c = column(k + 5);
            return (c + c) + (c + (c << 4));
        });
        return Base::each_limb([&](size_t k) LANEWISE_INLINE_LAMBDA { return column(k) + upper.limb[k]; });
    }

    LANEWISE_INLINE static Element scaled(const Element& a, Word k, const Element& b) {
        return Base::each_limb([&](size_t i) LANEWISE_INLINE_LAMBDA {
            const Word high = M::add_high(Word{}, a.limb[(i + 4) % 5], k);
            return M::add_low(b.limb[i], a.limb[i], k) + (i == 0 ? M::small_product(high, 38) : high + high);
        });
    }
};

}  // namespace lanewise::curve25519
