// The Fp of bn256 as twelve signed integers in doubles, after Schwabe's thesis (section 5.4). It is an
// arithmetic as montgomery_limbs.hpp describes them, and needs rounding to nearest. No value is ever
// subnormal, so time depends on none.
//
// With u = v^3, limb k has the weight W(k) = 6^ceil(k / 6) v^k, and p = W(12) + W(9) + 4 W(6) + W(3) + 1. So
// the reduction needs only small constants. The thesis carries after nearly every sum. Here the upper columns
// are carried before they are folded, which leaves room for a whole product in Fp12.
//
// The multiplier M has a Word of doubles, and these members:
//   real(value), from_bits(whole), to_whole(word, lane)
//   fused(a, b, c)             a b + c.
//   carry(word, radix)         Returns the nearest quotient, nearly, and leaves the remainder.
#pragma once

#include "crypto/pairing/limits.hpp"
#include "crypto/pairing/parameters.hpp"

namespace lanewise::bn {

template <class Multiplier>
class TwelveDoubles {
public:
    using M = Multiplier;
    using Word = typename M::Word;
    using Column = Word;
    static constexpr size_t limbs = 12;
    static constexpr size_t columns = 2 * limbs;
    static constexpr size_t lift_column = 0;
    static constexpr bool is_tight = false;
    static constexpr bool has_signed_factors = true;

    // A unit has limbs of about half their radix. A test runs this class on intervals of these sizes.
    static constexpr Limits limits = {.factor = 8, .passing = 96, .columns = 96};

    explicit TwelveDoubles(const Parameters& curve) : p_(curve.p) {}

    /// W(k + 1) / W(k).
    LANEWISE_INLINE static constexpr int64_t radix(size_t k) { return k % 6 == 0 ? 6 * bn256_v : bn256_v; }

    template <class Emit>
    LANEWISE_INLINE static void product(const Word* a, const Word* b, Emit emit) {
        by_rows<false>(a, b, emit);
    }

    template <class Emit>
    LANEWISE_INLINE static void square(const Word* a, const Word* b, Emit emit) {
        by_rows<true>(a, b, emit);
    }

    [[nodiscard]] LANEWISE_INLINE static Column times_xi(Column column) { return column * M::real(3); }

    template <class Read>
    LANEWISE_INLINE static void reduce(Word* out, Read read) {
        Word h[columns];
        LANEWISE_UNROLL
        for (size_t k = columns - 1; k < columns; --k) {
            h[k] = read(k);
            if (k >= limbs && k + 1 < columns) {
                carry(h, k);
            }
        }
        // Algorithm 11, one column at a time.
        LANEWISE_UNROLL
        for (size_t k = limbs - 1; k < limbs; --k) {
            wrap(h, k, h[limbs + k]);
        }
        // Algorithm 12.
        LANEWISE_UNROLL
        for (size_t round = 1; round <= 4; ++round) {
            LANEWISE_UNROLL
            for (size_t k = round % 3; k < limbs; k += 3) {
                if (k + 1 < limbs) {
                    carry(h, k);
                } else {
                    wrap(h, 0, M::carry(h[k], radix(k)));
                }
            }
        }
        LANEWISE_UNROLL
        for (size_t k = 0; k < limbs; ++k) {
            out[k] = h[k];
        }
    }

    /// A sum of the limbs of powers of two, which needs no division.
    static void enter(Column* out, const Number* const* numbers) {
        static constexpr Powers powers;
        for (size_t k = 0; k < columns; ++k) {
            out[k] = M::real(0);
        }
        for (size_t j = 0; j < Powers::count; ++j) {
            const Word digit = M::from_bits(bits_of<M>(numbers, j * Powers::bits, Powers::bits));
            LANEWISE_UNROLL
            for (size_t k = 0; k < limbs; ++k) {
                out[k] = M::fused(digit, M::real(powers.limb[j][k]), out[k]);
            }
        }
    }

    [[nodiscard]] Number leave(const Word* a, size_t lane) const {
        int64_t values[limbs];
        uint64_t radices[limbs];
        LANEWISE_UNROLL
        for (size_t k = 0; k < limbs; ++k) {
            values[k] = M::to_whole(a[k], lane);
            radices[k] = radix(k);
        }
        return least_residue(values, radices, limbs, p_);
    }

private:
    /// Row j is 2^(bits j).
    struct Powers {
        static constexpr size_t bits = 20;
        static constexpr size_t count = ceil_div(256, bits);
        double limb[count][limbs] = {{1}};

        consteval Powers() {
            for (size_t j = 1; j < count; ++j) {
                int64_t rest = 0;
                for (size_t k = 0; k < limbs; ++k) {
                    rest += static_cast<int64_t>(limb[j - 1][k]) << bits;
                    limb[j][k] = static_cast<double>(rest % radix(k));
                    rest /= radix(k);
                }
            }
        }
    };

    /// W(i) W(j) / W(i + j).
    LANEWISE_INLINE static constexpr double excess(size_t i, size_t j) {
        return ceil_div(i, 6) + ceil_div(j, 6) > ceil_div(i + j, 6) ? 6 : 1;
    }

    /// Row by row, so that twelve sums are under way at once.
    template <bool Square, class Emit>
    LANEWISE_INLINE static void by_rows(const Word* a, const Word* b, Emit emit) {
        Word h[columns];
        LANEWISE_UNROLL
        for (size_t i = 0; i < limbs; ++i) {
            LANEWISE_UNROLL
            for (size_t j = Square ? i : 0; j < limbs; ++j) {
                const double scale = excess(i, j) * (Square && i != j ? 2 : 1);
                const Word factor = scale == 1 ? a[i] : a[i] * M::real(scale);
                h[i + j] = i == 0 || j + 1 == limbs ? factor * b[j] : M::fused(factor, b[j], h[i + j]);
            }
            emit(i, h[i]);
        }
        LANEWISE_UNROLL
        for (size_t k = limbs; k + 1 < columns; ++k) {
            emit(k, h[k]);
        }
        emit(columns - 1, M::real(0));
    }

    LANEWISE_INLINE static void carry(Word* h, size_t k) { h[k + 1] = h[k + 1] + M::carry(h[k], radix(k)); }

    /// Adds `high` times W(12 + k), which is W(12) W(k).
    LANEWISE_INLINE static void wrap(Word* h, size_t k, Word high) {
        LANEWISE_UNROLL
        for (size_t j = 0; j < limbs; j += 3) {
            const double scale = excess(k, j) * (j == 6 ? 4 : 1);
            h[k + j] = scale == 1 ? h[k + j] - high : M::fused(high, M::real(-scale), h[k + j]);
        }
    }

    const Number& p_;
};

}  // namespace lanewise::bn
