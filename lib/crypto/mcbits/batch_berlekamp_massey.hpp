// Constant-time Berlekamp-Massey for one sequence in each bit lane (McBits, section 6).
//
// All lanes share one inversion in each step, so a coefficient costs two products: one to update it, and one
// for the next discrepancy. The latter are summed before they are reduced.
#pragma once

#include "arith/sliced_field.hpp"
#include "crypto/mcbits/code.hpp"

namespace lanewise::mcbits {

/// 2L - N - 1 in each lane, in two's complement, where L is the length of the recurrence after N steps.
template <class L>
class LengthBalance {
public:
    using Vec = typename L::Vec;

    LengthBalance() {
        for (Vec& bit : bits_) {
            bit = ~Vec{};
        }
    }

    /// The lanes with 2L <= N.
    [[nodiscard]] Vec may_grow() const { return bits_[width - 1]; }

    /// The lanes with 2L = N.
    [[nodiscard]] Vec is_half() const {
        Vec all = ~Vec{};
        for (const Vec& bit : bits_) {
            all &= bit;
        }
        return all;
    }

    /// Where L becomes N + 1 - L the balance is complemented. Elsewhere it falls by one.
    void step(Vec grows) {
        Vec flip = ~Vec{};
        for (Vec& bit : bits_) {
            bit ^= flip;
            flip &= bit | grows;
        }
    }

private:
    static constexpr size_t width = ceil_log2(2 * max_t + 1) + 1;
    Vec bits_[width];
};

/// One coefficient's share of a step. `b` points to its coefficient of B, and the next gets the new one.
template <class L, class F, class Block = arith::Sliced<L, F>, class Vec>
[[gnu::noinline]] void update_coefficient(Vec* __restrict next_discrepancy, Block& __restrict a,
                                          Block* __restrict b, const Block& __restrict factor,
                                          const Block& __restrict term, const Vec& grows) {
    Vec wide[2 * F::m - 1];
    arith::schoolbook<L, F::m>(wide, nullptr, b[0].plane, factor.plane);
    b[1].select(grows, a, b[0]);
    a.template reduce<true>(wide);
    arith::schoolbook<L, F::m>(next_discrepancy, next_discrepancy, a.plane, term.plane);
}

/// Finds the shortest recurrence of 2t terms, and returns the lanes in which its length is t. In those, the
/// t + 1 coefficients of `a` are the connection polynomial A, with A(0) = 1. `b` is room for t + 2 more.
template <class L, class F, class Block = arith::Sliced<L, F>>
typename L::Vec batch_berlekamp_massey(Block* a, Block* b, const Block* terms, size_t t) {
    for (size_t i = 0; i <= t; ++i) {
        a[i] = b[i] = Block{};
    }
    // B is an earlier A times a power of x, and `inverse` is 1 over the discrepancy that it had.
    a[0] = b[1] = Block::splat(1);
    Block inverse = a[0];
    Block discrepancy = terms[0];
    LengthBalance<L> balance;
    for (size_t step = 0; step < 2 * t; ++step) {
        const auto grows = ~discrepancy.zeros() & balance.may_grow();
        balance.step(grows);
        Block factor;
        factor.set_product(discrepancy, inverse);
        discrepancy.invert();
        inverse.select(grows, discrepancy, inverse);

        // Degrees are at most step + 1. Cutting them at t loses nothing unless the recurrence is longer.
        typename L::Vec next[2 * F::m - 1] = {};
        for (size_t i = lesser(step + 1, t); i > 0; --i) {
            update_coefficient<L, F>(next, a[i], b + i, factor, terms[step + 1 - i], grows);
        }
        b[1] = Block{};
        b[1].plane[0] = grows;
        if (step + 1 < 2 * t) {
            discrepancy.reduce(next);
            discrepancy += terms[step + 1];
        }
    }
    return balance.is_half();
}

}  // namespace lanewise::mcbits
