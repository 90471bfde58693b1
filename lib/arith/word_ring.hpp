// The ring of lazy_ring.hpp for moduli that fill one limb of a multiplier that splits its products. There is
// no spare bit, so every result is reduced, and every number is tight.
#pragma once

#include "arith/montgomery.hpp"

namespace lanewise::arith {

/// Besides what montgomery.hpp asks for, M has least(a, b).
template <class M>
class WordRing {
public:
    using Word = typename M::Word;
    static constexpr size_t lanes = sizeof(Word) / 8;
    static constexpr size_t limbs = 1;
    static constexpr size_t radix = M::radix;
    static constexpr size_t bits = radix;
    static constexpr size_t spacing = 1;

    struct Number {
        Word limb[1];
    };

    LANEWISE_INLINE explicit WordRing(const Number& n) : n_(n), inverse_(inverse_of_limb<M>(n.limb[0])) {}

    [[nodiscard]] LANEWISE_INLINE const Number& modulus() const { return n_; }
    [[nodiscard]] LANEWISE_INLINE static Number plain(uint16_t value) { return {{Word{} + value}}; }
    [[nodiscard]] LANEWISE_INLINE static Number half() { return {{Word{} + pow2(radix - 1)}}; }

    /// With the positive inverse the low halves cancel, and only the high ones are subtracted.
    [[nodiscard]] LANEWISE_INLINE Number multiply(const Number& a, const Number& b) const {
        Word low{};
        Word high{};
        M::add_product(low, high, a.limb[0], b.limb[0]);
        Word excess{};
        M::add_product(low, excess, M::low_product(low, inverse_), n_.limb[0]);
        return difference({{high}}, {{excess}});
    }

    [[nodiscard]] LANEWISE_INLINE Number multiply_cold(const Number& a, const Number& b) const {
        return multiply(a, b);
    }

    [[nodiscard]] LANEWISE_INLINE Number square(const Number& a) const { return multiply(a, a); }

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
    [[nodiscard]] LANEWISE_INLINE Number below_n(Word a) const { return {{M::least(a, a - n_.limb[0])}}; }

    Number n_;
    Word inverse_;
};

}  // namespace lanewise::arith
