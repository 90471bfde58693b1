// Fp in Montgomery's form on five limbs of 52 bits, for a multiplier that adds half of an unsigned product to
// a word. It is an arithmetic as montgomery_limbs.hpp describes them. Time depends on no value.
//
// Limbs and columns are signed, and there is no room above a factor's limbs. So each factor is first made
// positive and carried. That falls to the ports that the multiplier leaves idle.
//
// The multiplier M has a Word of integers that wrap around, and these members:
//   add_low(sum, a, b), add_high(sum, a, b)    They read the lowest 52 bits of a and b.
//   shift_signed(word, count)                  To the right.
#pragma once

#include "crypto/pairing/limits.hpp"
#include "crypto/pairing/parameters.hpp"

namespace lanewise::bn {

template <class Multiplier>
class FusedLimbs {
public:
    using M = Multiplier;
    using Word = typename M::Word;
    using Column = Word;
    static constexpr size_t radix = 52;
    static constexpr size_t limbs = 5;
    static constexpr size_t columns = 2 * limbs;
    static constexpr size_t lift_column = limbs;
    static constexpr bool is_tight = false;
    static constexpr bool has_signed_factors = false;

    // Eight units and 9p make a factor between 0 and 2^260. A column of a product is below 9 2^52 whatever
    // its factors are, so here it is the products that count, and 2^63 holds 227.
    static constexpr Limits limits = {.factor = 8, .products = 208};

    explicit FusedLimbs(const Parameters& curve) : p_(curve.p), xi_shift_(M::splat(curve.xi_shift)) {
        const LimbConstants& k = curve.radix_52;
        for (size_t j = 0; j < limbs; ++j) {
            p_limbs_[j] = M::splat(k.p[j]);
            nine_p_[j] = M::splat(9 * k.p[j]);
            r_squared_[j] = M::splat(k.r_squared[j]);
            for (size_t row = 0; row < shifted; ++row) {
                shifters_[row][j] = M::splat(k.shifters[row][j]);
            }
            const uint64_t moved = static_cast<uint64_t>(k.p[j]) << offset_bits;
            const int64_t below = j == 0 ? 0 : k.p[j - 1] >> (radix - offset_bits);
            offset_[j] = M::splat((j + 1 < limbs ? moved & mask : moved) + below);
        }
        inverse_ = M::splat(k.inverse);
        reciprocal_ = M::splat(k.reciprocal);
    }

    /// Makes a factor. What stays above its limbs is not read.
    LANEWISE_INLINE void prepare(Word* a) const {
        LANEWISE_UNROLL
        for (size_t j = 0; j < limbs; ++j) {
            a[j] = a[j] + nine_p_[j];
            if (j > 0) {
                carry(a, j - 1);
            }
        }
    }

    template <class Emit>
    LANEWISE_INLINE static void product(const Word* a, const Word* b, Emit emit) {
        Word c[columns] = {};
        LANEWISE_UNROLL
        for (size_t i = 0; i < limbs; ++i) {
            add_row(c + i, a[i], b);
        }
        emit_all(c, emit);
    }

    template <class Emit>
    LANEWISE_INLINE static void square(const Word* a, const Word* b, Emit emit) {
        Word c[columns] = {};
        LANEWISE_UNROLL
        for (size_t i = 0; i + 1 < limbs; ++i) {
            add_row(c + 2 * i + 1, a[i], b + i + 1, limbs - i - 1);
        }
        LANEWISE_UNROLL
        for (size_t i = 0; i < limbs; ++i) {
            c[2 * i] = M::add_low(c[2 * i] + c[2 * i], a[i], b[i]);
            c[2 * i + 1] = M::add_high(c[2 * i + 1] + c[2 * i + 1], a[i], b[i]);
        }
        emit_all(c, emit);
    }

    [[nodiscard]] LANEWISE_INLINE Column times_xi(Column column) const {
        return (column << xi_shift_) + column;
    }

    /// As in montgomery_limbs.hpp. A large multiple of pR is first taken away, so that the one to add is
    /// positive. Whatever that carries out of the top limb cancels.
    template <class Read>
    LANEWISE_INLINE void reduce(Word* out, Read read) const {
        Word c[columns + 1] = {};
        LANEWISE_UNROLL
        for (size_t k = 0; k < columns; ++k) {
            c[k] = k < limbs ? read(k) : read(k) - offset_[k - limbs];
        }
        const Word top = M::shift_signed(-c[columns - 1], spare_bits);
        add_row(c + limbs, M::shift_signed(M::add_high(Word{}, top, reciprocal_), 32), p_limbs_);

        LANEWISE_UNROLL
        for (size_t k = 0; k < shifted; ++k) {
            add_row(c + shifted, c[k], shifters_[k]);
            carry(c, k);
        }
        LANEWISE_UNROLL
        for (size_t k = shifted; k < limbs; ++k) {
            // The round would take the column up to the next multiple of the base.
            const Word rounded = M::shift_signed(c[k] + M::splat(mask), radix);
            c[k + 1] = c[k + 1] + rounded;
            add_row(c + k, M::add_low(Word{}, c[k], inverse_), p_limbs_);
        }
        LANEWISE_UNROLL
        for (size_t k = limbs; k + 1 < columns; ++k) {
            out[k - limbs] = c[k] & M::splat(mask);
            carry(c, k);
        }
        out[limbs - 1] = M::shift_signed(c[columns - 1] << spare_bits, spare_bits);
    }

    void enter(Column* out, const Number* const* numbers) const {
        Word a[limbs];
        LANEWISE_UNROLL
        for (size_t j = 0; j < limbs; ++j) {
            a[j] = bits_of<M>(numbers, j * radix, radix);
        }
        product(a, r_squared_, [&](size_t k, Column sum) LANEWISE_INLINE_LAMBDA { out[k] = sum; });
    }

    [[nodiscard]] Number leave(const Word* a, size_t lane) const {
        return number_of<limbs, radix>(a, lane, p_);
    }

private:
    static constexpr uint64_t mask = pow2(radix) - 1;
    static constexpr size_t spare_bits = 64 - radix;
    static constexpr size_t shifted = limbs - 2;
    static constexpr size_t offset_bits = 15;

    LANEWISE_INLINE static void carry(Word* c, size_t k) {
        c[k + 1] = c[k + 1] + M::shift_signed(c[k], radix);
    }

    LANEWISE_INLINE static void add_row(Word* c, Word factor, const Word* row, size_t length = limbs) {
        LANEWISE_UNROLL
        for (size_t j = 0; j < length; ++j) {
            c[j] = M::add_low(c[j], factor, row[j]);
        }
        LANEWISE_UNROLL
        for (size_t j = 0; j < length; ++j) {
            c[j + 1] = M::add_high(c[j + 1], factor, row[j]);
        }
    }

    template <class Emit>
    LANEWISE_INLINE static void emit_all(const Word* c, Emit emit) {
        LANEWISE_UNROLL
        for (size_t k = 0; k < columns; ++k) {
            emit(k, c[k]);
        }
    }

    const Number& p_;
    Word xi_shift_;
    Word p_limbs_[limbs];
    Word nine_p_[limbs];
    Word offset_[limbs];
    Word r_squared_[limbs];
    Word shifters_[shifted][limbs];
    Word inverse_;
    Word reciprocal_;
};

}  // namespace lanewise::bn
