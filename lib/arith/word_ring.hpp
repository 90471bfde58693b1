// The ring of lazy_ring.hpp for moduli that fill one word: 52 bits with a multiplier that splits its
// products, and 62 with one that takes halves of 32 bits. There is no room to be lazy, so every result is
// reduced, and every number is tight.
#pragma once

#include "arith/montgomery.hpp"

namespace lanewise::arith {

/// Besides what montgomery.hpp asks for, M has least(a, b), which is asked only when a is the lesser or
/// has its top bit set. For halves it has product(a, b), which ignores the high ones.
template <class M>
class WordRing {
public:
    using Word = typename M::Word;
    static constexpr size_t lanes = sizeof(Word) / 8;
    static constexpr size_t limbs = 1;
    static constexpr size_t radix = M::splits ? M::radix : 64;
    static constexpr size_t bits = M::splits ? radix : 62;
    static constexpr size_t spacing = 1;

    struct Number {
        Word limb[1];
    };

    LANEWISE_INLINE explicit WordRing(const Number& n) : n_(n), inverse_(inverse_of_limb<M>(n.limb[0])) {}

    [[nodiscard]] LANEWISE_INLINE const Number& modulus() const { return n_; }
    [[nodiscard]] LANEWISE_INLINE static Number plain(uint16_t value) { return {{Word{} + value}}; }

    /// One half. With halves it must be reduced, and otherwise its squares shrink until they are.
    [[nodiscard]] LANEWISE_INLINE Number half() const {
        if constexpr (M::splits) {
            return {{Word{} + pow2(radix - 1)}};
        } else {
            Number power = plain(1);
            for (size_t i = 1; i < radix; ++i) {
                power = sum(power, power);
            }
            return power;
        }
    }

    [[nodiscard]] LANEWISE_INLINE Number multiply(const Number& a, const Number& b) const {
        if constexpr (M::splits) {
            // With the positive inverse the low halves cancel, and only the high ones are subtracted.
            Word low{};
            Word high{};
            M::add_product(low, high, a.limb[0], b.limb[0]);
            Word excess{};
            M::add_product(low, excess, M::low_product(low, inverse_), n_.limb[0]);
            return difference({{high}}, {{excess}});
        } else {
            const Word x = a.limb[0];
            const Word y = b.limb[0];
            return reduce(M::product(x, y), M::product(x, y >> 32) + M::product(x >> 32, y),
                          M::product(x >> 32, y >> 32));
        }
    }

    [[nodiscard]] LANEWISE_INLINE Number multiply_cold(const Number& a, const Number& b) const {
        return multiply(a, b);
    }

    [[nodiscard]] LANEWISE_INLINE Number square(const Number& a) const {
        if constexpr (M::splits) {
            return multiply(a, a);
        } else {
            const Word x = a.limb[0];
            return reduce(M::product(x, x), M::product(x, (x >> 32) + (x >> 32)),
                          M::product(x >> 32, x >> 32));
        }
    }

    [[nodiscard]] LANEWISE_INLINE Number square(const Number& a, Word doubling) const {
        return below_n(square(a).limb[0] << doubling);
    }

    [[nodiscard]] LANEWISE_INLINE Number sum(const Number& a, const Number& b) const {
        return below_n(a.limb[0] + b.limb[0]);
    }

    [[nodiscard]] LANEWISE_INLINE Number difference(const Number& a, const Number& b) const {
        const Word wrapped = a.limb[0] - b.limb[0];
        return {{M::least(wrapped, wrapped + n_.limb[0])}};
    }

    LANEWISE_INLINE static void copy_unless_zero(Number& to, const Number& from) {
        const Word is_zero = 0 - ((from.limb[0] - 1) >> 63);
        to.limb[0] = from.limb[0] | (to.limb[0] & is_zero);
    }

private:
    [[nodiscard]] LANEWISE_INLINE Number below_n(Word a) const { return {{M::least(a - n_.limb[0], a)}}; }

    /// Of the columns of a product by halves. A multiple of n is added to clear the first, and subtracted to
    /// clear the second. So that stays between 0 and 2^64, and the result between -n and n.
    [[nodiscard]] LANEWISE_INLINE Number reduce(Word low, Word middle, Word high) const {
        const Word n = n_.limb[0];
        const Word up = M::product(low, minus_inverse_);
        middle += (low >> 32) + M::product(up, n_high_) + ((M::product(up, n) + (low & 0xffffffff)) >> 32);
        const Word down = M::product(middle, inverse_);
        return difference({{high + (middle >> 32)}},
                          {{M::product(down, n_high_) + (M::product(down, n) >> 32)}});
    }

    Number n_;
    Word inverse_;
    Word minus_inverse_ = 0 - inverse_;
    Word n_high_ = n_.limb[0] >> 32;
};

}  // namespace lanewise::arith
