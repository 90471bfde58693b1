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
        out[i] = i == 0 ? Block{} : in[i - 1];
        out[i].add_product(in[T - 1], modulus[i]);
    }
}

template <class L, class F, size_t T>
class Squarer {
public:
    using Vec = typename L::Vec;
    using Block = arith::Sliced<L, F>;
    using Residue = Block[T];

    /// The lower coefficients of f. Call `prepare` after writing them.
    Residue& modulus() { return high_[0]; }

    void prepare() {
        for (size_t j = 1; j < half; ++j) {
            times_x(power_[0], high_[j - 1], modulus());
            times_x(high_[j], power_[0], modulus());
        }
        for (size_t i = 0; i < T; ++i) {
            Sum sum{};
            for (size_t j = 0; j + 1 < half; j += 2) {
                sum.add_product(high_[j][i], high_[j + 1][i]);
            }
            row_terms_[i].set_reduced(sum);
        }
    }

    /// The lanes in which x^q = x, that is, in which f has T distinct roots in the field. The verdict is made
    /// public, so f must come from a secret, random guess.
    Vec splitting_lanes() {
        constexpr size_t first = ceil_log2(T);
        const Residue* power = &high_[(pow2(first) - T) / 2];
        for (size_t k = first; k + 1 < F::m; ++k) {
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
    void square(Residue& out, const Residue& in, size_t count) {
        for (size_t j = 0; j < half; ++j) {
            squares_[j] = in[half + j];
            squares_[j].square();
        }
        shared_ = {};
        for (size_t j = 0; j + 1 < half; j += 2) {
            shared_.add_product(squares_[j], squares_[j + 1]);
        }
        for (size_t i = 0; i < count; ++i) {
            Sum sum = shared_;
            if (i % 2 == 0) {
                sum.add_square(in[i / 2]);
            }
            for (size_t j = 0; j + 1 < half; j += 2) {
                sum.add_product(high_[j][i] + squares_[j + 1], high_[j + 1][i] + squares_[j]);
            }
            if constexpr (half % 2 != 0) {
                sum.add_product(high_[half - 1][i], squares_[half - 1]);
            }
            out[i].set_reduced(sum);
            out[i] += row_terms_[i];
        }
    }

private:
    using Sum = typename Block::Sum;
    static constexpr size_t half = T / 2;
    static_assert(T % 2 == 0);

    Residue high_[half];  // x^T, x^(T + 2), ... modulo f.
    Residue row_terms_;
    Residue power_[2];
    Block squares_[half];
    Sum shared_;
};

}  // namespace lanewise::cfs
