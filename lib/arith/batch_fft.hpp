// The additive FFT for many polynomials at once, one in each byte lane. The coefficients are secret.
//
// All lanes then share each twiddle factor, so a product is four byte maps. Polynomials are first put in the
// basis of Lin, Chung and Han, which takes the place of twisting and radix conversion. Let s_l vanish on the
// points below 2^l and be 1 at the point 2^l. It is linear, of degree 2^l. Basis element i is the product of
// s_l over the set bits l of i. The butterflies of level l then substitute the two values that s_l takes on
// a run of 2^(l + 1) points.
//
// Points are numbered as in additive_fft.hpp, and are visited in blocks small enough for the L1 cache.
#pragma once

#include "arith/packed_field.hpp"

namespace lanewise::arith {

template <class L, class F>
class BatchFft {
public:
    using Values = Packed<L>;

    static constexpr size_t min_levels = 4;
    static constexpr size_t max_levels = 7;

    /// For polynomials of a degree below 2^(max_levels + 1).
    void prepare(size_t degree) {
        degree_ = degree;
        levels_ = min_levels;
        while (levels_ < max_levels && 2 * degree >= 3 * block_size()) {
            ++levels_;
        }
        for (size_t l = 0; l <= levels_; ++l) {
            for (size_t j = 0; j <= l; ++j) {
                divisors_[l][j] = Factor(tables.divisor[l][j]);
            }
            for (size_t i = l; i < F::m; ++i) {
                steps_[i][l] = Factor(tables.image[l][i]);
            }
        }
        for (size_t l = 0; l < levels_; ++l) {
            Factor* const twiddles = twiddles_ + runs(l);
            twiddles[0] = Factor(0);
            for (size_t run = 1; run < runs(l); ++run) {
                twiddles[run] = twiddles[run & (run - 1)];
                twiddles[run] += steps_[l + 1 + trailing_zeros(run)][l];
            }
        }
        visited_ = 0;
    }

    [[nodiscard]] size_t block_size() const { return pow2(levels_); }

    /// The first point of the current block.
    [[nodiscard]] size_t first_point() const { return (visited_ ^ visited_ >> 1) << levels_; }

    /// Moves on, in the order of a Gray code. Returns false after the last block.
    bool next_block() {
        const size_t bit = levels_ + trailing_zeros(++visited_);
        for (size_t l = 0; l < levels_ && bit < F::m; ++l) {
            for (size_t run = 0; run < runs(l); ++run) {
                twiddles_[runs(l) + run] += steps_[bit][l];
            }
        }
        return bit < F::m;
    }

    /// Converts the degree + 1 coefficients in place, by long division, and pads them to a block.
    void change_basis(Values* c) const {
        for (size_t l = levels_; l > 0; --l) {
            for (size_t i = degree_; i > 0; --i) {
                if ((i & pow2(l)) != 0) {
                    const Values quotient = c[i] = divisors_[l][l] * c[i];
                    for (size_t j = 0; j < l; ++j) {
                        c[i - pow2(l) + pow2(j)] += divisors_[l][j] * quotient;
                    }
                }
            }
        }
        for (size_t i = 1; i <= degree_; i += 2) {
            c[i] = divisors_[0][0] * c[i];
        }
        for (size_t i = degree_ + 1; i < block_size(); ++i) {
            c[i] = Values{};
        }
    }

    /// The values on the current block of a polynomial in the new basis. Call it once for each block.
    void evaluate(Values* values, Values* c) const {
        // s_levels is constant on a block, so the coefficients beyond a block are kept folded into the
        // others.
        for (size_t i = block_size(); visited_ != 0 && i <= degree_; ++i) {
            c[i - block_size()] += steps_[levels_ + trailing_zeros(visited_)][levels_] * c[i];
        }
        size_t level = levels_;
        if (level % 2 != 0) {
            constexpr size_t depth = L::registers > 16 ? 3 : 1;
            pass<depth>(values, c, level -= depth);
            c = values;
        }
        for (; level != 0; c = values) {
            pass<2>(values, c, level -= 2);
        }
    }

private:
    using Factor = Multiplier<L, F>;
    using Element = typename F::Element;

    [[nodiscard]] size_t runs(size_t level) const { return pow2(levels_ - level - 1); }

    /// The levels from low + Depth - 1 down to `low`, on 2^Depth values at a time in registers.
    template <size_t Depth>
    [[gnu::noinline]] void pass(Values* out, const Values* in, size_t low) const {
        constexpr size_t count = pow2(Depth);
        const size_t stride = pow2(low);
        const size_t top_runs = runs(low + Depth - 1);
        for (size_t run = 0; run < top_runs; ++run) {
            for (size_t i = run * count * stride; i < (run * count + 1) * stride; ++i) {
                Values v[count];
                unrolled<count>([&]<size_t J>() LANEWISE_INLINE_LAMBDA { v[J] = in[i + J * stride]; });
                unrolled<Depth * count / 2>([&]<size_t I>() LANEWISE_INLINE_LAMBDA {
                    constexpr size_t layer = I / (count / 2);
                    constexpr size_t half = count / 2 >> layer;
                    constexpr size_t part = I % (count / 2) / half;
                    constexpr size_t j = 2 * half * part + I % half;
                    v[j] += twiddles_[((top_runs + run) << layer) + part] * v[j + half];
                    v[j + half] += v[j];
                });
                unrolled<count>([&]<size_t J>() LANEWISE_INLINE_LAMBDA { out[i + J * stride] = v[J]; });
            }
        }
    }

    struct Tables {
        Element image[max_levels + 1][F::m];  ///< s_l at the point 2^i.

        /// The coefficient of x^(2^j) in s_l, but for j = l its inverse.
        Element divisor[max_levels + 1][max_levels + 1];
    };

    static constexpr Tables tables = [] {
        Tables result{};
        Element image[F::m] = {};
        Element s[max_levels + 2] = {1};
        for (size_t i = 0; i < F::m; ++i) {
            image[i] = static_cast<Element>(pow2(F::m - 1 - i));
        }
        // s_(l + 1) is a multiple of s_l^2 + s_l.
        for (size_t l = 0; l <= max_levels; ++l) {
            const Element scale = F::inverse(image[l]);
            for (size_t i = 0; i < F::m; ++i) {
                const Element value = result.image[l][i] = F::multiply(image[i], scale);
                image[i] = value ^ F::multiply(value, value);
            }
            for (size_t j = l + 1; j-- > 0;) {
                s[j] = F::multiply(s[j], scale);
                result.divisor[l][j] = j == l ? F::inverse(s[j]) : s[j];
                s[j + 1] ^= F::multiply(s[j], s[j]);
            }
        }
        return result;
    }();

    /// Of the current block. Those of a level with n runs are entries n to 2n - 1.
    Factor twiddles_[pow2(max_levels)];
    Factor steps_[F::m][max_levels + 1];  // What a level's twiddles gain when a bit of the point flips.
    Factor divisors_[max_levels + 1][max_levels + 1];
    size_t degree_;
    size_t levels_;
    size_t visited_;
};

}  // namespace lanewise::arith
