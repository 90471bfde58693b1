// Montgomery lanes in which no sum or difference is reduced.
//
// This is the *ring* that the factoring methods are written for; word_ring.hpp, cuda/ring.hpp and
// factor/wide.cpp have the others. With R >= 16n, numbers below an and bn have a product below (ab / 16 + 1)
// n. A number is *tight* if it is below 2n and no `sum`. Every factor of a product is below 6n.
#pragma once

#include "arith/montgomery.hpp"

namespace lanewise::arith {

template <class M, size_t Limbs>
class LazyRing : Montgomery<M, Limbs * M::radix - 4> {
    using Base = Montgomery<M, Limbs * M::radix - 4>;
    using Base::carried;
    using Base::each_limb;

public:
    using Base::lanes;
    using Base::limbs;
    using Base::modulus;
    using Base::radix;
    using typename Base::Number;
    using typename Base::Word;

    static constexpr size_t bits = limbs * radix - 4;  ///< Of the largest modulus.

    /// How far apart the elements of an array in scratch memory are.
    static constexpr size_t spacing = 1;

    LANEWISE_INLINE explicit LazyRing(const Number& n) : Base(n), twice_(Base::add_lazily(n, n)) {
        each_limb([&](size_t i) LANEWISE_INLINE_LAMBDA {
            twice_.limb[i] += Word{} + ((i + 1 < limbs ? pow2(radix) : 0) - (i > 0 ? 1 : 0));
        });
    }

    /// Not in Montgomery's form.
    [[nodiscard]] LANEWISE_INLINE static Number plain(uint16_t value) { return {{Word{} + value}}; }

    /// One half. It is not reduced, but its squares shrink, and after enough of them they are.
    [[nodiscard]] LANEWISE_INLINE static Number half() {
        Number result{};
        result.limb[limbs - 1] = Word{} + pow2(radix - 1);
        return result;
    }

    [[nodiscard]] LANEWISE_INLINE Number multiply(const Number& a, const Number& b) const {
        if constexpr (inlined) {
            return Base::multiply_inline(a, b);
        } else {
            return multiply_cold(a, b);
        }
    }

    /// The same in less code, for products outside the loops.
    [[nodiscard]] LANEWISE_OUTLINED Number multiply_cold(const Number& a, const Number& b) const {
        return Base::multiply_inline(a, b);
    }

    [[nodiscard]] LANEWISE_INLINE Number square(const Number& a) const { return square(a, Word{}); }

    /// Twice the square where `doubling` is 1, and then below twice its bound. There, a is no `sum`.
    [[nodiscard]] LANEWISE_INLINE Number square(const Number& a, Word doubling) const {
        if constexpr (inlined) {
            return Base::square(a, doubling);
        } else {
            return square_cold(a, doubling);
        }
    }

    /// Neither is a `sum`.
    [[nodiscard]] LANEWISE_INLINE static Number sum(const Number& a, const Number& b) {
        if constexpr (carries) {
            return Base::add_lazily(a, b);
        } else {
            Number result;
            each_limb([&](size_t i) LANEWISE_INLINE_LAMBDA { result.limb[i] = a.limb[i] + b.limb[i]; });
            return result;
        }
    }

    /// a - b + 2n, for a tight b.
    [[nodiscard]] LANEWISE_INLINE Number difference(const Number& a, const Number& b) const {
        Word t[limbs];
        each_limb([&](size_t i) LANEWISE_INLINE_LAMBDA { t[i] = a.limb[i] + twice_.limb[i] - b.limb[i]; });
        return carried(t);
    }

    /// Copies the lanes of a tight number that are not zero modulo n.
    LANEWISE_INLINE void copy_unless_zero(Number& to, const Number& from) const {
        Word not_zero{};
        Word not_n{};
        each_limb([&](size_t i) LANEWISE_INLINE_LAMBDA {
            not_zero = not_zero | from.limb[i];
            not_n = not_n | (from.limb[i] ^ modulus().limb[i]);
        });
        to = Base::select(0 - (((0 - not_zero) & (0 - not_n)) >> 63), from, to);
    }

private:
    static constexpr bool inlined = limbs <= 4;

    /// Without carries a sum's limbs have another bit. Then each pair of limbs adds 4 + 1 whole products to a
    /// column, and the longest column has less than the next, since top limbs are small.
    static constexpr bool carries =
        M::splits || 5 * (limbs - 1) >= pow2(8 * sizeof(typename M::Sum) / lanes - 2 * radix);

    [[nodiscard]] LANEWISE_OUTLINED Number square_cold(const Number& a, Word doubling) const {
        return Base::square(a, doubling);
    }

    Number twice_;  // 2n, in which each limb has borrowed one from the next.
};

}  // namespace lanewise::arith
