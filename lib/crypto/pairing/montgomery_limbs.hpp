// Fp in Montgomery's form, on signed limbs with room above them. This is one of three *arithmetics*, which
// work on each lane of a register by itself. Time depends on no value.
//
// An arithmetic never carries after a sum. A product is left as columns, so that any sum of products takes
// one reduction. Sizes are counted in *units*: what `reduce` returns is one unit, and so is the product of
// two such. `limits` says how many each step can take, and a test follows the units through the kernels.
//
// The multiplier M has these members:
//   Word, Column             Integers that wrap around. A Column has twice the bits that `product` reads.
//   product(a, b)            Of signed factors.
//   add_product(sum, a, b)
//   upper_half(column)       As a signed factor.
//   narrow(column), widen(word)
#pragma once

#include "crypto/pairing/limits.hpp"
#include "crypto/pairing/parameters.hpp"

namespace lanewise::bn {

template <class Multiplier>
class MontgomeryLimbs {
public:
    using M = Multiplier;
    using Word = typename M::Word;
    using Column = typename M::Column;
    static constexpr size_t radix = M::radix;
    static constexpr size_t limbs = ceil_div(260, radix);
    static constexpr size_t columns = 2 * limbs;

    /// The column from which a number is added to a product.
    static constexpr size_t lift_column = limbs;

    /// Whether columns must be split before they are multiplied by xi.
    static constexpr bool is_tight = radix == 29;

    /// Otherwise each must go through `prepare`.
    static constexpr bool has_signed_factors = true;

    // A limb is in [-B / 2, B / 2) for the base B, and the top one is far smaller. In radix 29, eight limbs
    // fill a factor, and a unit of eight products is a sixteenth of what a column holds. The reduction takes
    // three sixteenths. Sums on the way may wrap around.
    static constexpr Limits limits = {.factor = 8, .columns = is_tight ? 13 : 128};

    explicit MontgomeryLimbs(const Parameters& curve) : p_(curve.p), xi_shift_(M::splat(curve.xi_shift)) {
        const LimbConstants& k = radix == 29 ? curve.radix_29 : curve.radix_56;
        for (size_t j = 0; j < limbs; ++j) {
            p_limbs_[j] = M::splat(k.p[j]);
            r_squared_[j] = M::splat(k.r_squared[j]);
            for (size_t row = 0; row < shifted; ++row) {
                shifters_[row][j] = M::splat(k.shifters[row][j]);
            }
        }
        inverse_ = M::splat(k.inverse);
        minus_reciprocal_ = M::splat(-k.reciprocal);
    }

    /// Calls emit(k, column k) in order.
    template <class Emit>
    LANEWISE_INLINE static void product(const Word* a, const Word* b, Emit emit) {
        LANEWISE_UNROLL
        for (size_t k = 0; k + 1 < columns; ++k) {
            const size_t first = k < limbs ? 0 : k + 1 - limbs;
            Column sum = M::product(a[first], b[k - first]);
            LANEWISE_UNROLL
            for (size_t i = first + 1; i + first <= k; ++i) {
                M::add_product(sum, a[i], b[k - i]);
            }
            emit(k, sum);
        }
        emit(columns - 1, Column{});
    }

    /// The same with a[i] b[j] in the place of a[j] b[i], for i < j. Twice b must be a factor.
    template <class Emit>
    LANEWISE_INLINE static void square(const Word* a, const Word* b, Emit emit) {
        const auto factor = [&](size_t i, size_t j)
                                LANEWISE_INLINE_LAMBDA { return i < j ? b[j] + b[j] : b[j]; };
        LANEWISE_UNROLL
        for (size_t k = 0; k + 1 < columns; ++k) {
            const size_t first = k < limbs ? 0 : k + 1 - limbs;
            Column sum = M::product(a[first], factor(first, k - first));
            LANEWISE_UNROLL
            for (size_t i = first + 1; 2 * i <= k; ++i) {
                M::add_product(sum, a[i], factor(i, k - i));
            }
            emit(k, sum);
        }
        emit(columns - 1, Column{});
    }

    /// Leaves the lower half of a column, and returns the rest as a part of the next.
    LANEWISE_INLINE static Column split(Column& column) {
        const Column upper = M::product(M::upper_half(column), M::splat(pow2(half_bits - radix)));
        column &= M::splat(pow2(half_bits) - 1);
        return upper;
    }

    /// By the real part of xi.
    [[nodiscard]] LANEWISE_INLINE Column times_xi(Column column) const {
        return (column << xi_shift_) + column;
    }

    /// Divides by R = B^limbs modulo p, and leaves less than 1.1p in size.
    ///
    /// Montgomery's rounds wait for each other, so only two columns are cleared by them. The others are moved
    /// up by constants. Meanwhile a multiple of pR, estimated from the top, brings the upper half to between
    /// -p and 0, to which the rounds add up to p.
    template <class Read>
    LANEWISE_INLINE void reduce(Word* out, Read read) const {
        Column c[columns];
        LANEWISE_UNROLL
        for (size_t k = 0; k < columns; ++k) {
            c[k] = read(k) + bias(k);
        }
        const Word top = M::narrow(c[columns - 1] + carry_of(c[columns - 2]));
        const Word minus_quotient = M::upper_half(M::product(top, minus_reciprocal_));

        LANEWISE_UNROLL
        for (size_t k = 0; k < shifted; ++k) {
            add_row(c + shifted, low_limb(c[k]), shifters_[k]);
            c[k + 1] += carry_of(c[k]);
        }
        add_row(c + limbs, minus_quotient, p_limbs_);
        LANEWISE_UNROLL
        for (size_t k = shifted; k < limbs; ++k) {
            add_row(c + k, low_limb(M::product(M::narrow(c[k]), inverse_)), p_limbs_);
            c[k + 1] += carry_of(c[k]);
        }
        LANEWISE_UNROLL
        for (size_t k = limbs; k + 1 < columns; ++k) {
            out[k - limbs] = low_limb(c[k]) - pow2(radix - 1);
            c[k + 1] += carry_of(c[k]);
        }
        out[limbs - 1] = M::narrow(c[columns - 1]);
    }

    /// The columns of a product that reduces to the number of each lane.
    void enter(Column* out, const Number* const* numbers) const {
        Word a[limbs];
        LANEWISE_UNROLL
        for (size_t j = 0; j < limbs; ++j) {
            a[j] = bits_of<M>(numbers, j * radix, radix);
        }
        // These limbs are unsigned, which makes them two units.
        product(a, r_squared_, [&](size_t k, Column sum) LANEWISE_INLINE_LAMBDA { out[k] = sum; });
    }

    /// Takes what `reduce` makes of a number in the lowest columns.
    [[nodiscard]] Number leave(const Word* a, size_t lane) const {
        return number_of<limbs, radix>(a, lane, p_);
    }

private:
    static constexpr size_t half_bits = 4 * sizeof(Column) / M::lanes;
    static constexpr size_t shifted = limbs - 2;

    /// AVX2 cannot shift signed words, so there each column borrows its top bit from the next. Columns that
    /// become limbs are also moved by half the base.
    LANEWISE_INLINE static Column bias(size_t k) {
        constexpr uint64_t top_bit = half_bits == 32 ? pow2(63) : 0;
        const uint64_t borrowed = k + 1 == columns ? 0 : top_bit + (k < limbs ? 0 : pow2(radix - 1));
        return M::splat(borrowed - (k == 0 ? 0 : top_bit >> radix));
    }

    LANEWISE_INLINE static Column carry_of(Column column) {
        if constexpr (half_bits == 32) {
            return column >> radix;
        } else {
            return static_cast<int128_t>(column) >> radix;
        }
    }

    LANEWISE_INLINE static Word low_limb(Column column) { return M::narrow(column) & (pow2(radix) - 1); }

    LANEWISE_INLINE static void add_row(Column* c, Word factor, const Word* row) {
        LANEWISE_UNROLL
        for (size_t j = 0; j < limbs; ++j) {
            M::add_product(c[j], factor, row[j]);
        }
    }

    const Number& p_;
    Word xi_shift_;
    Word p_limbs_[limbs];
    Word r_squared_[limbs];
    Word shifters_[shifted][limbs];
    Word inverse_;
    Word minus_reciprocal_;
};

}  // namespace lanewise::bn
