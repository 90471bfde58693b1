// Products for a fused multiply-add on doubles, which must round to nearest.
//
// As in Chou's thesis (section 7.3), a limb is signed and is stored times its weight, and a carry is the
// rounding of a sum with a large constant. The thesis has twelve limbs, so that a product fits a double. Here
// there are six, of 42.5 bits: one fused operation adds a product to the rounded part of its column, and a
// second finds exactly what that rounding has lost. No value is ever subnormal, so time depends on none.
#pragma once

#include "crypto/curve25519/limb_field.hpp"

namespace lanewise::curve25519 {

/// Base has the same limbs as integers, for the way in and out.
template <class M>
struct RoundedField : LimbField<M, 6, 4> {
    using Base = LimbField<M, 6, 4>;
    using Base::each_limb, Base::start;
    using Element = typename Base::Element;
    using Word = typename M::Word;

    LANEWISE_INLINE static Element small(uint64_t value) {
        return each_limb([&](size_t i) LANEWISE_INLINE_LAMBDA {
            return M::real(i == 0 ? static_cast<double>(value) : 0);
        });
    }

    LANEWISE_INLINE static Element add(const Element& a, const Element& b) {
        return each_limb([&](size_t i) LANEWISE_INLINE_LAMBDA { return M::plus(a.limb[i], b.limb[i]); });
    }

    LANEWISE_INLINE static Element sub(const Element& a, const Element& b) {
        return each_limb([&](size_t i) LANEWISE_INLINE_LAMBDA { return M::minus(a.limb[i], b.limb[i]); });
    }

    LANEWISE_INLINE static Element negate(const Element& a) {
        return each_limb([&](size_t i) LANEWISE_INLINE_LAMBDA { return M::negative(a.limb[i]); });
    }

    LANEWISE_INLINE static const Element& factor(const Element& a) { return a; }
    LANEWISE_INLINE static const Element& long_factor(const Element& a) { return a; }

    LANEWISE_INLINE static Element unpack_factor(const Word (&words)[4]) {
        const Element whole = Base::unpack(words);
        return each_limb([&](size_t i)
                             LANEWISE_INLINE_LAMBDA { return M::to_real(whole.limb[i], weight(i)); });
    }

    LANEWISE_INLINE static Element unpack(const Word (&words)[4]) { return carried(unpack_factor(words)); }

    LANEWISE_INLINE static void pack(Word (&words)[4], const Element& a) {
        Base::pack(words, each_limb([&](size_t i) LANEWISE_INLINE_LAMBDA {
                       const auto bias = static_cast<double>(Base::bias(i));
                       return M::to_whole(M::plus(a.limb[i], M::real(bias * weight(i))), weight(i));
                   }));
    }

    LANEWISE_INLINE static Element mul(const Element& f, const Element& g) {
        ColumnSums columns;
        each_pair([&](size_t i, size_t j, size_t k) LANEWISE_INLINE_LAMBDA {
            columns.add(k, f.limb[i], i > k ? M::times(g.limb[j], M::real(wrap_factor)) : g.limb[j]);
        });
        return columns.total();
    }

    LANEWISE_INLINE static Element sqr(const Element& f) { return square(f).total(); }

    LANEWISE_INLINE static Element scale_add(const Element& a, uint64_t k, const Element& b) {
        return scaled(a, M::real(static_cast<double>(k)), b).sums();
    }

    /// With four lanes: b in the first, scale_add in the second, and sqr(a) in the others.
    LANEWISE_INLINE static Element scale_add_or_sqr(const Element& a, uint64_t k, const Element& b) {
        const Word scales = M::template shuffle<0, 5, 2, 3>(M::real(0), M::real(static_cast<double>(k)));
        return carried(Base::template shuffle<0, 1, 6, 7>(scaled(a, scales, b).sums(), square(a).sums()));
    }

private:
    LANEWISE_INLINE static constexpr double weight(size_t i) {
        return __builtin_bit_cast(double, (1023 + start(i)) << 52);
    }

    /// Near this constant, doubles are the multiples of the weight of limb i + 1.
    LANEWISE_INLINE static Word rounder(size_t i) { return M::real(0x3p51 * weight(i + 1)); }

    LANEWISE_INLINE static Element rounders() {
        return each_limb([](size_t i) LANEWISE_INLINE_LAMBDA { return rounder(i); });
    }

    static constexpr double wrap_factor = 19 / 0x1p255;

    /// All limbs i and j, with their column k. Three columns at a time hide the latency, and still fit
    /// sixteen registers.
    template <class Body>
    LANEWISE_INLINE static void each_pair(Body body) {
        LANEWISE_UNROLL
        for (size_t row = 0; row < 12; ++row) {
            LANEWISE_UNROLL
            for (size_t column = 0; column < 3; ++column) {
                const size_t i = row % 6;
                const size_t k = (row < 6 ? 5 : 2) - column;
                body(i, (k + 6 - i) % 6, k);
            }
        }
    }

    /// Limb i of a, plus the limb below it of `carries`.
    LANEWISE_INLINE static Element plus_carries(const Element& a, const Element& carries) {
        return each_limb([&](size_t i) LANEWISE_INLINE_LAMBDA {
            return i == 0 ? M::fused(carries.limb[5], M::real(wrap_factor), a.limb[0])
                          : M::plus(a.limb[i], carries.limb[i - 1]);
        });
    }

    LANEWISE_INLINE static Element carried(const Element& a) {
        Element rest;
        const Element carries = each_limb(
            [&](size_t i) LANEWISE_INLINE_LAMBDA { return M::split(a.limb[i], rounder(i), rest.limb[i]); });
        return plus_carries(rest, carries);
    }

    /// Column k is high[k] - rounder(k) + low[k].
    class ColumnSums {
    public:
        LANEWISE_INLINE ColumnSums() : high_(rounders()) {}
        LANEWISE_INLINE explicit ColumnSums(const Element& low)
            : high_(rounders()), low_(low), started_(63) {}

        LANEWISE_INLINE void add(size_t k, Word a, Word b) {
            const Word lost = M::add_rounded(high_.limb[k], a, b);
            low_.limb[k] = (started_ >> k & 1) != 0 ? M::plus_now(low_.limb[k], lost) : lost;
            started_ |= pow2(k);
        }

        [[nodiscard]] LANEWISE_INLINE Element sums() const {
            return plus_carries(low_, sub(high_, rounders()));
        }
        [[nodiscard]] LANEWISE_INLINE Element total() const { return carried(sums()); }

    private:
        Element high_;
        Element low_ = {};
        size_t started_ = 0;
    };

    LANEWISE_INLINE static ColumnSums square(const Element& f) {
        ColumnSums columns;
        each_pair([&](size_t i, size_t j, size_t k) LANEWISE_INLINE_LAMBDA {
            if (i <= j) {
                columns.add(k, i < j ? M::plus(f.limb[i], f.limb[i]) : f.limb[i],
                            i > k ? M::times(f.limb[j], M::real(wrap_factor)) : f.limb[j]);
            }
        });
        return columns;
    }

    LANEWISE_INLINE static ColumnSums scaled(const Element& a, Word k, const Element& b) {
        ColumnSums columns(b);
        LANEWISE_UNROLL
        for (size_t i = 0; i < 6; ++i) {
            columns.add(i, a.limb[i], k);
        }
        return columns;
    }
};

}  // namespace lanewise::curve25519
