// Prime fields on lanes, for walks.
//
// Points are kept as plain residues, so that a walk does not depend on any back end's radix. Montgomery's
// factor R is absorbed by the shared inversion instead. A number is *tidy* if its limbs are carried, and
// *canonical* if it is also below p. This is the *field* that step.hpp is written for; wide.cpp and
// cuda/walk_field.hpp have the others:
//   multiply(a, b)        a b / R for tidy factors; tidy, and below 2p if a b < R p.
//   dot(a, b, c, d, ...)  The same for a b + c d + ...
//   leave(a)              a / R for a tidy a; tidy, and at most p.
//   plain_square(a)       a^2 / R^2 for a product a; like a product.
//   sum(a, b)             a + b.
//   difference<K>(a, b)   a - b + K p, for a tidy b <= K p.
//   tidy(a)
//   canonical<K>(a)       For a < K p.
//   low(a)                The low word of a tidy a, of which at least `low_bits` are right.
#pragma once

#include "arith/montgomery.hpp"

namespace lanewise::rho {

template <class M, size_t Limbs>
class LaneField : arith::Montgomery<M, Limbs * M::radix - 4> {
    using Base = arith::Montgomery<M, Limbs * M::radix - 4>;

public:
    using Base::lanes;
    using Base::limbs;
    using Base::modulus;
    using Base::radix;
    using typename Base::Number;
    using typename Base::Word;
    using Multiplier = M;

    static constexpr size_t bits = limbs * radix;  ///< With those that a group law needs to spare.
    static constexpr size_t r_bits = bits;

    explicit LaneField(const Number& p) : Base(p) {
        Number multiple = p;
        for (size_t j = 0; j < multiples; ++j, multiple = Base::add_lazily(multiple, multiple)) {
            Number borrowed;
            each_limb([&](size_t i) LANEWISE_INLINE_LAMBDA {
                borrowed.limb[i] = Word{} + ((i + 1 < limbs ? pow2(radix) : 0) - (i > 0 ? 1 : 0));
            });
            plus_[j] = multiple;
            roomy_[j] = sum(multiple, borrowed);
            each_limb([&](size_t i)
                          LANEWISE_INLINE_LAMBDA { borrowed.limb[i] = borrowed.limb[i] - multiple.limb[i]; });
            minus_[j] = tidy(borrowed);
        }
    }

    template <class... Numbers>
    [[nodiscard]] LANEWISE_INLINE Number dot(const Numbers&... factors) const {
        if constexpr (inlined) {
            return dot_inline(factors...);
        } else {
            return dot_cold(factors...);
        }
    }

    [[nodiscard]] LANEWISE_INLINE Number multiply(const Number& a, const Number& b) const {
        return dot(a, b);
    }

    /// The same in less code, for products outside the loops.
    [[nodiscard]] LANEWISE_INLINE Number multiply_cold(const Number& a, const Number& b) const {
        return dot_cold(a, b);
    }

    [[nodiscard]] LANEWISE_INLINE Number leave(const Number& a) const {
        if constexpr (inlined) {
            return leave_inline(a);
        } else {
            return leave_cold(a);
        }
    }

    [[nodiscard]] LANEWISE_INLINE Number plain_square(const Number& a) const { return multiply(a, leave(a)); }

    [[nodiscard]] LANEWISE_INLINE static Number sum(const Number& a, const Number& b) {
        Number result;
        each_limb([&](size_t i) LANEWISE_INLINE_LAMBDA { result.limb[i] = a.limb[i] + b.limb[i]; });
        return result;
    }

    template <size_t K>
    [[nodiscard]] LANEWISE_INLINE Number difference(const Number& a, const Number& b) const {
        Number result;
        each_limb([&](size_t i) LANEWISE_INLINE_LAMBDA {
            result.limb[i] = a.limb[i] + roomy_[ceil_log2(K)].limb[i] - b.limb[i];
        });
        return result;
    }

    [[nodiscard]] LANEWISE_INLINE static Number tidy(const Number& a) { return carried(a.limb); }

    /// A division that does not restore. Only the top limb is ever negative, and no round but the last stores
    /// its carries.
    template <size_t K>
    [[nodiscard]] LANEWISE_INLINE Number canonical(const Number& a) const {
        constexpr size_t rounds = ceil_log2(K);
        Number rest = sum(a, minus_[rounds - 1]);
        unrolled<rounds - 1>([&]<size_t I>() LANEWISE_INLINE_LAMBDA {
            rest = sum(rest, select(sign_of(rest), plus_[rounds - 2 - I], minus_[rounds - 2 - I]));
        });
        return tidy(sum(rest, select(sign_of(rest), plus_[0], {})));
    }

    [[nodiscard]] LANEWISE_INLINE static Word low(const Number& a) {
        if constexpr (radix < 48 && limbs > 1) {
            return a.limb[0] | a.limb[1] << radix;
        } else {
            return a.limb[0];
        }
    }

    using Base::select;

protected:
    using Base::add_row_above;
    using Base::carried;
    using Base::each_limb;
    using Base::limb_mask;
    using typename Base::Sum;

private:
    static constexpr bool inlined = limbs <= 4;
    static constexpr size_t multiples = 3;

    LANEWISE_INLINE static Word sign_of(const Number& a) { return 0 - (tidy(a).limb[limbs - 1] >> 63); }

    template <class... Numbers>
    LANEWISE_INLINE static void add_rows(Sum* t, size_t i, const Number& a, const Number& b,
                                         const Numbers&... more) {
        each_limb([&](size_t j)
                      LANEWISE_INLINE_LAMBDA { M::add_product(t[j], t[j + 1], a.limb[i], b.limb[j]); });
        if constexpr (sizeof...(more) != 0) {
            add_rows(t, i, more...);
        }
    }

    template <class... Numbers>
    [[nodiscard]] LANEWISE_INLINE Number dot_inline(const Numbers&... factors) const {
        Sum t[2 * limbs] = {};
        each_limb([&](size_t i) LANEWISE_INLINE_LAMBDA {
            add_rows(t + i, i, factors...);
            Base::reduce_column(t + i);
        });
        return carried(t + limbs);
    }

    [[nodiscard]] LANEWISE_INLINE Number leave_inline(const Number& a) const {
        Sum t[2 * limbs] = {};
        each_limb([&](size_t i) LANEWISE_INLINE_LAMBDA { t[i] = a.limb[i]; });
        each_limb([&](size_t i) LANEWISE_INLINE_LAMBDA { Base::reduce_column(t + i); });
        return carried(t + limbs);
    }

    template <class... Numbers>
    [[nodiscard]] LANEWISE_OUTLINED Number dot_cold(const Numbers&... factors) const {
        return dot_inline(factors...);
    }
    [[nodiscard]] LANEWISE_OUTLINED Number leave_cold(const Number& a) const { return leave_inline(a); }

    // p, 2p and 4p; their negatives; and the same again with each limb having borrowed one from the next.
    Number plus_[multiples];
    Number minus_[multiples];
    Number roomy_[multiples];
};

/// The primes 2^256 - c with c below 2^`fold_bits`, such as that of secp256k1.
inline constexpr size_t fold_bits = 33;

/// The field of such a prime, in which R is 1 and a product's upper half is folded down. Only for genus 1.
template <class M>
class FoldedField : public LaneField<M, ceil_div(258, M::radix)> {
    using Base = LaneField<M, ceil_div(258, M::radix)>;
    using Base::carried;
    using Base::each_limb;
    using Base::limb_mask;
    using typename Base::Sum;

public:
    using Base::limbs;
    using Base::radix;
    using typename Base::Number;
    using typename Base::Word;

    static constexpr size_t r_bits = 0;

    explicit FoldedField(const Number& p)
        : Base(p),
          c_(split((0 - Base::low(p)) & (pow2(fold_bits) - 1))),
          wrap_(split(((0 - Base::low(p)) & (pow2(fold_bits) - 1)) << spare_bits)) {}

    [[nodiscard]] LANEWISE_OUTLINED Number multiply(const Number& a, const Number& b) const {
        Sum t[2 * limbs] = {};
        each_limb([&](size_t i) LANEWISE_INLINE_LAMBDA {
            each_limb([&](size_t j) LANEWISE_INLINE_LAMBDA {
                M::add_product(t[i + j], t[i + j + 1], a.limb[i], b.limb[j]);
            });
        });
        return folded(t);
    }

    [[nodiscard]] LANEWISE_INLINE Number multiply_cold(const Number& a, const Number& b) const {
        return multiply(a, b);
    }

    [[nodiscard]] LANEWISE_OUTLINED Number plain_square(const Number& a) const {
        Sum t[2 * limbs] = {};
        each_limb([&](size_t i) LANEWISE_INLINE_LAMBDA {
            Base::add_row_above(t, a, i, a.limb[i]);
            t[2 * i] += t[2 * i];
            t[2 * i + 1] += t[2 * i + 1];
            M::add_product(t[2 * i], t[2 * i + 1], a.limb[i], a.limb[i]);
        });
        return folded(t);
    }

    /// Folding the top limb is enough, unless that leaves it all ones or more.
    template <size_t K>
    [[nodiscard]] LANEWISE_INLINE Number canonical(const Number& a) const {
        Sum t[limbs];
        each_limb([&](size_t i) LANEWISE_INLINE_LAMBDA { t[i] = a.limb[i]; });
        t[limbs - 1] = t[limbs - 1] & top_mask;
        add_row(t, a.limb[limbs - 1] >> top_bits, c_);
        const Number rest = carried(t);
        if (M::signs((top_mask - 1) - rest.limb[limbs - 1]) != 0) [[unlikely]] {
            return canonical_cold(rest);
        }
        return rest;
    }

private:
    static constexpr size_t spare_bits = limbs * radix - 256;
    static constexpr size_t top_bits = radix - spare_bits;
    static constexpr uint64_t top_mask = pow2(top_bits) - 1;
    static constexpr size_t short_limbs = ceil_div(fold_bits + spare_bits + 2, radix);
    static_assert(short_limbs <= 2);

    struct Short {
        Word limb[short_limbs];
    };

    LANEWISE_INLINE static Short split(Word value) {
        if constexpr (short_limbs == 1) {
            return {{value}};
        } else {
            return {{value & limb_mask, value >> radix}};
        }
    }

    LANEWISE_INLINE static void add_row(Sum* t, Word a, const Short& b) {
        unrolled<short_limbs>([&]<size_t J>()
                                  LANEWISE_INLINE_LAMBDA { M::add_product(t[J], t[J + 1], a, b.limb[J]); });
    }

    [[nodiscard]] LANEWISE_OUTLINED Number canonical_cold(Number a) const {
        return Base::template canonical<2>(a);
    }

    /// The upper half is folded by whole limbs, and then what is left above bit 256.
    [[nodiscard]] LANEWISE_INLINE Number folded(Sum* t) const {
        const Number high = carried(t + limbs);
        t[limbs] = Sum{};
        each_limb([&](size_t i) LANEWISE_INLINE_LAMBDA { add_row(t + i, high.limb[i], wrap_); });
        if constexpr (!M::splits) {
            t[limbs - 1] += t[limbs - 2] >> radix;
            t[limbs - 2] = t[limbs - 2] & limb_mask;
        }
        const Short excess = split((t[limbs - 1] >> top_bits) + (t[limbs] << spare_bits));
        t[limbs - 1] = t[limbs - 1] & top_mask;
        unrolled<short_limbs>([&]<size_t I>() LANEWISE_INLINE_LAMBDA { add_row(t + I, excess.limb[I], c_); });
        return carried(t);
    }

    Short c_;
    Short wrap_;  // 2^(limbs radix) modulo p.
};

}  // namespace lanewise::rho
