// Products for a multiplier that gives them whole (Chou's thesis, section 8.1): five limbs of 51 bits for one
// of 64 x 64 bits, and ten of 25.5 for one of 32 x 32.
//
// A product is summed column by column, and each column takes the last one's carry, so the carries hide
// behind the multiplications. The thesis runs two chains of carries afterwards.
#pragma once

#include "crypto/curve25519/limb_field.hpp"

namespace lanewise::curve25519 {

template <class M, size_t Limbs>
struct CarriedField : LimbField<M, Limbs, 2> {
    using Base = LimbField<M, Limbs, 2>;
    using Base::bits, Base::mask, Base::start;
    using Element = typename Base::Element;
    using Word = typename M::Word;
    using Wide = typename M::Wide;

    LANEWISE_INLINE static const Element& factor(const Element& a) { return a; }

    LANEWISE_OUTLINED static Element mul(const Element& f, const Element& g) {
        const Element wrapped = times_19(g);
        return carried([&](size_t k) LANEWISE_INLINE_LAMBDA {
            Wide sum = {};
            // First the terms that count twice.
            LANEWISE_UNROLL
            for (size_t pass = 0; pass < 2; ++pass) {
                sum = sum + sum;
                LANEWISE_UNROLL
                for (size_t i = 0; i < Limbs; ++i) {
                    const size_t j = (k + Limbs - i) % Limbs;
                    if (excess(i, j) != pass) {
                        M::add_product(sum, f.limb[i], (i > k ? wrapped : g).limb[j]);
                    }
                }
            }
            return sum;
        });
    }

    LANEWISE_OUTLINED static Element sqr(const Element& f) {
        const Element wrapped = times_19(f);
        return carried([&](size_t k) LANEWISE_INLINE_LAMBDA { return square_column(f, wrapped, k); });
    }

    LANEWISE_INLINE static Element scale_add(const Element& a, uint64_t k, const Element& b) {
        return carried([&](size_t i) LANEWISE_INLINE_LAMBDA { return scaled_column(a, M::splat(k), b, i); });
    }

    /// With four lanes: b in the first, scale_add in the second, and sqr(a) in the others.
    LANEWISE_INLINE static Element scale_add_or_sqr(const Element& a, uint64_t k, const Element& b) {
        // If clang knows the zeros, it takes the products apart.
        const Word scales =
            M::template shuffle<0, 5, 2, 3>(M::splat(ct::barrier(0)), M::splat(ct::barrier(k)));
        const Element wrapped = times_19(a);
        return carried([&](size_t i) LANEWISE_INLINE_LAMBDA {
            return M::template shuffle<0, 1, 6, 7>(scaled_column(a, scales, b, i),
                                                   square_column(a, wrapped, i));
        });
    }

private:
    /// 1 if the product of limbs i and j has twice the weight of limb i + j, and else 0.
    LANEWISE_INLINE static constexpr size_t excess(size_t i, size_t j) {
        return start(i) + start(j) - start(i + j);
    }

    LANEWISE_INLINE static Element times_19(const Element& a) {
        return Base::each_limb([&](size_t i)
                                   LANEWISE_INLINE_LAMBDA { return M::small_product(a.limb[i], 19); });
    }

    LANEWISE_INLINE static Wide square_column(const Element& f, const Element& wrapped, size_t k) {
        Wide sum = {};
        LANEWISE_UNROLL
        for (size_t i = 0; i < Limbs; ++i) {
            const size_t j = (k + Limbs - i) % Limbs;
            if (i <= j) {
                const Word once = i < j ? f.limb[i] + f.limb[i] : f.limb[i];
                M::add_product(sum, excess(i, j) != 0 ? once + once : once, (i > k ? wrapped : f).limb[j]);
            }
        }
        return sum;
    }

    LANEWISE_INLINE static Wide scaled_column(const Element& a, Word k, const Element& b, size_t i) {
        return M::product(a.limb[i], k) + b.limb[i];
    }

    template <class Column>
    LANEWISE_INLINE static Element carried(Column column) {
        Word carry = {};
        Element h = Base::each_limb([&](size_t k) LANEWISE_INLINE_LAMBDA {
            const Wide sum = column(k) + carry;
            carry = M::narrow(sum >> bits(k));
            return M::narrow(sum & mask(k));
        });
        const Word first = (h.limb[0] + carry) + (carry + carry) + (carry << 4);
        h.limb[0] = first & mask(0);
        h.limb[1] = h.limb[1] + (first >> bits(0));
        return h;
    }
};

using PortableField = CarriedField<ScalarWords, 5>;

}  // namespace lanewise::curve25519
