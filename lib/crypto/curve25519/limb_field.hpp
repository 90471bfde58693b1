// The integers modulo p = 2^255 - 19, in unsigned limbs with bits to spare: all but the products.
//
// Every field has these members, and the formulas use no others:
//   Element               What mul, sqr, scale_add and unpack give.
//   add(a, b), sub(a, b)  b is an Element, and a is one or a sum.
//   factor(a)             Makes an Element, or the sum or difference of two, fit to be multiplied.
//   long_factor(a)        The same for up to four terms.
//   mul(a, b), sqr(a)     Take a Factor. The first of mul may also be the factor() of four terms.
//   scale_add(a, k, b)    k * a + b, for a Factor, k < 2^17 and an Element.
//   unpack, pack          From the low 255 bits of four words, and to the least residue.
//   unpack_factor         The same as unpack, for a number that is only to be multiplied.
// So each field carries only where it must. test/crypto/limb_bounds_test.cpp proves that this is enough.
#pragma once

#include "crypto/curve25519/columns.hpp"
#include "crypto/curve25519/words.hpp"

namespace lanewise::curve25519 {

/// A difference is a + Bias * p - b, limb by limb.
template <class Words, size_t Limbs, uint64_t Bias>
struct LimbField {
    using M = Words;
    using Word = typename M::Word;
    using Control = typename M::Control;

    struct Element {
        Word limb[Limbs];
    };
    using Factor = Element;

    /// Limb i has the weight 2^start(i).
    LANEWISE_INLINE static constexpr size_t start(size_t i) { return ceil_div(255 * i, Limbs); }
    LANEWISE_INLINE static constexpr size_t bits(size_t i) { return start(i + 1) - start(i); }
    LANEWISE_INLINE static constexpr uint64_t mask(size_t i) { return pow2(bits(i)) - 1; }
    LANEWISE_INLINE static constexpr uint64_t bias(size_t i) { return Bias * (mask(i) - (i == 0 ? 18 : 0)); }

    template <class Make>
    LANEWISE_INLINE static Element each_limb(Make make) {
        Element result;
        LANEWISE_UNROLL
        for (size_t i = 0; i < Limbs; ++i) {
            result.limb[i] = make(i);
        }
        return result;
    }

    LANEWISE_INLINE static Element small(uint64_t value) {
        return each_limb([&](size_t i) LANEWISE_INLINE_LAMBDA { return M::splat(i == 0 ? value : 0); });
    }

    LANEWISE_INLINE static Element add(const Element& a, const Element& b) {
        return each_limb([&](size_t i) LANEWISE_INLINE_LAMBDA { return a.limb[i] + b.limb[i]; });
    }

    LANEWISE_INLINE static Element negate(const Element& a) {
        return each_limb([&](size_t i) LANEWISE_INLINE_LAMBDA { return M::splat(bias(i)) - a.limb[i]; });
    }

    LANEWISE_INLINE static Element sub(const Element& a, const Element& b) { return add(a, negate(b)); }

    LANEWISE_INLINE static Element select(Control which, const Element& if_set, const Element& if_clear) {
        return each_limb([&](size_t i) LANEWISE_INLINE_LAMBDA {
            return M::select(which, if_set.limb[i], if_clear.limb[i]);
        });
    }

    /// Every limb passes its excess to the next, all at once.
    LANEWISE_INLINE static Element long_factor(const Element& a) {
        return each_limb([&](size_t i) LANEWISE_INLINE_LAMBDA {
            const size_t below = (i + Limbs - 1) % Limbs;
            const Word excess = a.limb[below] >> bits(below);
            return (a.limb[i] & mask(i)) + (i == 0 ? M::small_product(excess, 19) : excess);
        });
    }

    LANEWISE_INLINE static Element unpack(const Word (&words)[4]) {
        return each_limb([&](size_t i) LANEWISE_INLINE_LAMBDA {
            const size_t at = start(i) / 64;
            const size_t shift = start(i) % 64;
            if (shift + bits(i) <= 64) {
                return (words[at] >> shift) & mask(i);
            }
            return (words[at] >> shift) + ((words[at + 1] & (mask(i) >> (64 - shift))) << (64 - shift));
        });
    }

    LANEWISE_INLINE static Factor unpack_factor(const Word (&words)[4]) { return unpack(words); }

    /// After one carry the value is below 2p. It is p or more just if adding 19 reaches bit 255.
    LANEWISE_INLINE static void pack(Word (&words)[4], const Element& element) {
        const Element a = long_factor(element);
        Word carry = M::splat(19);
        LANEWISE_UNROLL
        for (size_t i = 0; i < Limbs; ++i) {
            carry = (a.limb[i] + carry) >> bits(i);
        }
        carry = M::small_product(carry, 19);
        words[0] = M::splat(0);
        LANEWISE_UNROLL
        for (size_t i = 0; i < Limbs; ++i) {
            const Word sum = a.limb[i] + carry;
            const size_t at = start(i) / 64;
            const size_t shift = start(i) % 64;
            words[at] = words[at] + ((sum & (mask(i) & (~uint64_t{0} >> shift))) << shift);
            if (shift + bits(i) >= 64) {
                words[at + 1] = (sum & mask(i)) >> (64 - shift);
            }
            carry = sum >> bits(i);
        }
    }

    // ---- Across the lanes ----

    /// The lanes of b are numbered after those of a.
    template <size_t... From>
    LANEWISE_INLINE static Element shuffle(const Element& a, const Element& b) {
        return each_limb([&](size_t i) LANEWISE_INLINE_LAMBDA {
            return M::template shuffle<From...>(a.limb[i], b.limb[i]);
        });
    }

    template <size_t... From>
    LANEWISE_INLINE static Element shuffle(const Element& a) {
        return shuffle<From...>(a, a);
    }

    /// By an order that M::order has made, and that may be secret.
    LANEWISE_INLINE static Element permute(const Element& a, Control order) {
        return each_limb([&](size_t i) LANEWISE_INLINE_LAMBDA { return M::permute(a.limb[i], order); });
    }
};

/// Takes a lane of the columns for each of the field's, from `first` on.
template <class F, size_t Width>
LANEWISE_INLINE typename F::Element load_lanes(const Columns<Width>& from, size_t first) {
    using M = typename F::M;
    return F::unpack({M::load(from.word[0] + first), M::load(from.word[1] + first),
                      M::load(from.word[2] + first), M::load(from.word[3] + first)});
}

template <class F, size_t Width>
LANEWISE_OUTLINED void store_lanes(Columns<Width>& to, size_t first, const typename F::Factor& element) {
    typename F::M::Word words[4];
    F::pack(words, element);
    for (size_t i = 0; i < 4; ++i) {
        F::M::store(to.word[i] + first, words[i]);
    }
}

/// A public number, in every lane.
template <class F>
LANEWISE_INLINE typename F::Element splat(const Number& number) {
    using M = typename F::M;
    const uint64_t* const word = number.word;
    return F::unpack({M::splat(word[0]), M::splat(word[1]), M::splat(word[2]), M::splat(word[3])});
}

/// With 2 or 4 lanes: turns each pair (a, b) into (a + b, a - b), or with Reversed into (b - a, a + b).
template <class F, bool Reversed = false>
LANEWISE_INLINE typename F::Element butterflies(const typename F::Element& pairs) {
    const auto negated = F::negate(pairs);
    const auto& even = Reversed ? negated : pairs;
    const auto& odd = Reversed ? pairs : negated;
    if constexpr (F::M::lanes == 2) {
        return F::add(F::template shuffle<1, 0>(pairs), F::template shuffle<0, 3>(even, odd));
    } else {
        return F::add(F::template shuffle<1, 0, 3, 2>(pairs), F::template shuffle<0, 5, 2, 7>(even, odd));
    }
}

}  // namespace lanewise::curve25519
