// Montgomery's ladder on y^2 = x^3 + 486662 x^2 + x (RFC 7748), in three designs.
//
// Each finds the X and Z of a multiple of u, for a clamped scalar, and leaves them in a block as y and z. The
// sum that a step computes is the same whichever point is doubled, so a scalar's bit only selects that point.
#pragma once

#include "crypto/curve25519/limb_field.hpp"

namespace lanewise::curve25519 {

/// (486662 + 2) / 4.
inline constexpr uint64_t a24 = 121666;

/// The bits of the scalars, from the top.
template <class M>
class LadderBits {
public:
    using Control = typename M::Control;

    LANEWISE_INLINE LadderBits(const NumberBlock& scalars, size_t first) : scalars_(scalars), first_(first) {}

    /// The mask of the lanes in which bit i differs from the one that was asked for last.
    LANEWISE_INLINE Control changes_at(size_t i) {
        const Control bits = M::load_control(scalars_.word[i / 64] + first_) >> (i % 64);
        const Control changes = M::bit_mask(bits ^ last_);
        last_ = bits;
        return changes;
    }

private:
    const NumberBlock& scalars_;
    size_t first_;
    Control last_ = {};
};

/// One ladder in each lane, from the lane `first` on. The order of the step is the fastest found for mulx.
template <class F>
void plain_ladder(PointBlock& out, const NumberBlock& scalars, const NumberBlock& points, size_t first) {
    using Factor = typename F::Factor;
    const auto u = load_lanes<F>(points, first);
    auto x2 = F::small(1);
    auto z2 = F::small(0);
    auto x3 = u;
    auto z3 = F::small(1);
    LadderBits<typename F::M> bits(scalars, first);
    for (size_t i = 255; i-- > 0;) {
        const auto other = bits.changes_at(i);
        const Factor b = F::factor(F::sub(x2, z2));
        const Factor c = F::factor(F::add(x3, z3));
        const Factor a = F::factor(F::add(x2, z2));
        const Factor d = F::factor(F::sub(x3, z3));
        const auto bb = F::sqr(F::select(other, d, b));
        const auto aa = F::sqr(F::select(other, c, a));
        const auto cb = F::mul(c, b);
        const auto da = F::mul(d, a);
        x2 = F::mul(F::factor(aa), F::factor(bb));
        const auto squared = F::sqr(F::factor(F::sub(da, cb)));
        const Factor e = F::factor(F::sub(aa, bb));
        const auto scaled = F::scale_add(e, a24, bb);
        x3 = F::sqr(F::factor(F::add(da, cb)));
        z3 = F::mul(F::factor(squared), u);
        z2 = F::mul(e, F::factor(scaled));
    }
    store_lanes<F>(out.y, first, x2);
    store_lanes<F>(out.z, first, z2);
}

/// Sandy2x (Chou's thesis, algorithm 1): one ladder, whose products go in pairs through two lanes. The lone
/// product by u is paired with one by 1, and so needs no code of its own. Both lanes have the same inputs.
template <class F>
void paired_ladder(PointBlock& out, const NumberBlock& scalars, const NumberBlock& points) {
    const auto one = F::small(1);
    const auto u = load_lanes<F>(points, 0);
    const auto one_u = F::template shuffle<0, 3>(one, u);
    auto p2 = F::template shuffle<0, 3>(one, F::small(0));
    auto p3 = F::template shuffle<0, 3>(u, one);
    LadderBits<typename F::M> bits(scalars, 0);
    for (size_t i = 255; i-- > 0;) {
        const auto ab = butterflies<F>(p2);
        const auto cd = butterflies<F>(p3);
        const auto cb_da = F::mul(cd, F::template shuffle<1, 0>(ab));
        const auto aa_bb = F::sqr(F::select(bits.changes_at(i), cd, ab));
        const auto squares = F::sqr(butterflies<F>(cb_da));
        const auto sum_e = butterflies<F>(aa_bb);
        const auto bb_scaled = F::template shuffle<1, 3>(aa_bb, F::scale_add(sum_e, a24, aa_bb));
        p3 = F::mul(squares, one_u);
        p2 = F::mul(F::template shuffle<0, 3>(aa_bb, sum_e), bb_scaled);
    }
    store_lanes<F>(out.y, 0, p2);
    store_lanes<F>(out.z, 0, F::template shuffle<1, 0>(p2));
}

/// The Cell's step (Schwabe's thesis, algorithm 8): one ladder, with (x2, z2, x3, z3) in four lanes. There
/// the product by u is left over at the end. Here it joins the second block of products, and the two
/// squarings that make room for it share a block with the product by a24. All lanes have the same inputs.
template <class F>
void four_way_ladder(PointBlock& out, const NumberBlock& scalars, const NumberBlock& points) {
    using M = typename F::M;
    const auto one = F::small(1);
    const auto u = load_lanes<F>(points, 0);
    const auto last_factors = F::template shuffle<0, 1, 2, 7>(one, u);
    auto state = F::template shuffle<0, 5, 2, 3>(F::template shuffle<0, 1, 6, 3>(one, u), F::small(0));
    LadderBits<M> bits(scalars, 0);
    for (size_t i = 255; i-- > 0;) {
        const auto exchange = bits.changes_at(i) & (M::order(0, 1, 2, 3) ^ M::order(2, 3, 0, 1));
        const auto abcd = F::factor(butterflies<F>(state));
        const auto aa_bb_cb_da = F::mul(F::permute(abcd, M::order(0, 1, 2, 3) ^ exchange),
                                        F::permute(abcd, M::order(0, 1, 1, 0) ^ exchange));
        const auto sums = F::factor(butterflies<F>(aa_bb_cb_da));  // Lane 1 is E.
        const auto middle = F::scale_add_or_sqr(sums, a24, F::template shuffle<1, 1, 3, 3>(aa_bb_cb_da));
        const auto aa_e = F::template shuffle<0, 5, 2, 3>(F::factor(aa_bb_cb_da), sums);
        state = F::mul(F::factor(middle), F::template shuffle<0, 1, 6, 7>(aa_e, last_factors));
    }
    store_lanes<F>(out.y, 0, state);
    store_lanes<F>(out.z, 0, F::template shuffle<1, 0, 3, 2>(state));
}

}  // namespace lanewise::curve25519
