// Repeated squaring modulo a monic polynomial f of even degree T, one f in each bit lane. Signing spends
// three quarters of its time here.
//
// The square of a residue has the squared coefficients at the even powers of x. Those from x^T up are a fixed
// matrix times a vector, so Winograd's identity gives two terms for one product:
// u0 v0 + u1 v1 = (u0 + v1)(u1 + v0) + u0 u1 + v0 v1, where u0 u1 is known and v0 v1 is shared by all rows.
#pragma once

#include "arith/sliced_field.hpp"

namespace lanewise::cfs {

/// Multiplies a residue modulo the monic `modulus` by x.
template <class Block, size_t T>
void times_x(Block (&out)[T], const Block (&in)[T], const Block (&modulus)[T]) {
    for (size_t i = 0; i < T; ++i) {
        out[i].set_product(in[T - 1], modulus[i]);
        if (i > 0) {
            out[i] += in[i - 1];
        }
    }
}

template <class L, class F, size_t T>
class Squarer {
public:
    using Vec = typename L::Vec;
    using Block = arith::Sliced<L, F>;
    using Residue = Block[T];

    /// The lower coefficients of f. Call `prepare` after writing them.
    Residue& modulus() { return modulus_; }

    void prepare() {
        const Residue* power = &modulus_;
        for (size_t j = 0; j < half; ++j) {
            if (j > 0) {
                times_x(power_[0], *power, modulus_);
                times_x(power_[1], power_[0], modulus_);
                power = &power_[1];
            }
            for (size_t i = 0; i < T; ++i) {
                matrix_[i][j].set((*power)[i].plane);
                if (T + 2 * j == pow2(first_square)) {
                    start_[i].assign((*power)[i]);
                }
            }
        }
        for (size_t i = 0; i < T; ++i) {
            sum_pairs(sum_, matrix_[i]);
            Vec wide[2 * F::m - 1];
            sum_.get(wide);
            row_terms_[i].reduce(wide);
        }
    }

    /// The lanes in which x^q = x, that is, in which f has T distinct roots in the field. The verdict is made
    /// public, so f must come from a secret, random guess.
    Vec splitting_lanes() {
        const Residue* power = &start_;
        for (size_t k = first_square; k + 1 < F::m; ++k) {
            square(power_[k % 2], *power, T);
            power = &power_[k % 2];
        }
        // One coefficient of the last square rules out nearly all lanes.
        Residue& last = power_[(F::m - 1) % 2];
        square(last, *power, 1);
        Vec splits = last[0].zeros();
        if (arith::first_set_vartime<L>(ct::declassified(splits)) == L::bits) {
            return Vec{};
        }
        square(last, *power, T);
        last[1] += 1;
        for (const Block& coefficient : last) {
            splits &= coefficient.zeros();
        }
        return ct::declassified(splits);
    }

    /// The first `count` coefficients of the square.
    [[gnu::noinline]] void square(Residue& out, const Residue& in, size_t count) {
        for (size_t j = 0; j < half; ++j) {
            Block square;
            square.set_square(in[half + j]);
            vector_[j].set(square.plane);
        }
        sum_pairs(shared_, vector_);
        for (size_t i = 0; i < count; ++i) {
            const Factor* const row = matrix_[i];
            for (size_t j = 0; j + 1 < half; j += 2) {
                sum_.set(j == 0 ? shared_ : sum_, row[j], vector_[j + 1], row[j + 1], vector_[j]);
            }
            if constexpr (half % 2 != 0) {
                sum_.set(&sum_, row[half - 1], vector_[half - 1]);
            }
            if (i % 2 == 0) {
                finish_row<true>(out[i], row_terms_[i], in[i / 2]);
            } else {
                finish_row<false>(out[i], row_terms_[i], in[i / 2]);
            }
        }
    }

private:
    using Factor = typename arith::Karatsuba<L, F::m>::Factor;
    using Sum = typename arith::Karatsuba<L, F::m>::Sum;
    static constexpr size_t half = T / 2;
    static constexpr size_t first_square = ceil_log2(T);
    static_assert(T % 2 == 0 && T >= 4);

    /// u0 u1 + u2 u3 + ...
    static void sum_pairs(Sum& sum, const Factor* u) {
        sum.set(nullptr, u[0], u[1]);
        for (size_t j = 2; j + 1 < half; j += 2) {
            sum.set(&sum, u[j], u[j + 1]);
        }
    }

    /// An even row also has the square of a low coefficient.
    template <bool Even>
    [[gnu::noinline]] void finish_row(Block& __restrict out, const Block& row_term, const Block& low) const {
        Vec wide[2 * F::m - 1];
        sum_.get(wide);
        unrolled<F::m>([&]<size_t B>() LANEWISE_INLINE_LAMBDA {
            wide[B] ^= row_term.plane[B];
            wide[2 * B] ^= Even ? low.plane[B] : Vec{};
        });
        out.reduce(wide);
    }

    Residue modulus_;
    Residue start_;           // The first power x^(2^k) that is no monomial.
    Factor matrix_[T][half];  // Column j is x^(T + 2j) modulo f.
    Factor vector_[half];
    Residue row_terms_;
    Residue power_[2];
    Sum shared_;
    Sum sum_;
};

}  // namespace lanewise::cfs
