// The formulas of edwards.hpp for one point, whose coordinates lie across the lanes. T comes free. The
// negative of an addend has its first two coordinates exchanged, and exchanges f and g.
#pragma once

#include "crypto/curve25519/limb_field.hpp"

namespace lanewise::curve25519 {

/// (Y, X, Z, T) in four lanes: an addition is two products, and a doubling a square and a product.
template <class F>
struct FourWayEdwards {
    using M = typename F::M;
    using Point = typename F::Element;
    using Addend = typename F::Factor;

    LANEWISE_INLINE static Point identity() {
        return F::template shuffle<0, 5, 2, 7>(F::small(1), F::small(0));
    }
    LANEWISE_INLINE static Point load(const Quad& quad) { return load_lanes<F>(quad, 0); }
    LANEWISE_INLINE static Addend load_addend(const Quad& quad) { return load(quad); }
    LANEWISE_INLINE static void store(Quad& quad, const Point& p) { store_lanes<F>(quad, 0, p); }

    LANEWISE_INLINE static Addend addend(const Point& p) {
        const auto ones_two = F::template shuffle<0, 1, 6, 7>(F::small(1), F::small(2));
        const auto factors = F::template shuffle<0, 1, 2, 7>(ones_two, splat<F>(constants.twice_d));
        return F::factor(F::mul(opened(p), factors));
    }

    LANEWISE_INLINE static void twice(Point& p, bool /*with_t*/) {
        const auto sum = F::add(p, F::template shuffle<1, 0, 3, 2>(p));
        const auto yy_xx_zz_ss = F::sqr(F::factor(F::template shuffle<0, 1, 2, 7>(p, low_half_twice(sum))));
        const auto ghgh = low_half_twice(butterflies<F, true>(yy_xx_zz_ss));
        const auto rest =
            F::template shuffle<0, 1, 2, 7>(F::add(yy_xx_zz_ss, yy_xx_zz_ss), F::negate(yy_xx_zz_ss));
        const auto ghfe = F::long_factor(F::template shuffle<0, 1, 6, 7>(ghgh, F::add(ghgh, rest)));
        p = F::mul(F::template shuffle<0, 2, 2, 1>(ghfe), F::template shuffle<1, 3, 0, 3>(ghfe));
    }

    LANEWISE_INLINE static void add_vartime(Point& p, const Addend& q, bool negative, bool /*with_t*/) {
        const auto minus = M::bit_mask(typename M::Control{} + (negative ? 1 : 0));
        const auto either = [&](auto plain, auto negated)
                                LANEWISE_INLINE_LAMBDA { return plain ^ (minus & (plain ^ negated)); };
        const auto badc =
            F::mul(opened(p), F::permute(q, either(M::order(0, 1, 2, 3), M::order(1, 0, 2, 3))));
        const auto hegf = F::factor(butterflies<F>(badc));
        p = F::mul(F::permute(hegf, either(M::order(0, 1, 2, 1), M::order(0, 1, 3, 1))),
                   F::permute(hegf, either(M::order(2, 3, 3, 0), M::order(3, 2, 2, 0))));
    }

private:
    LANEWISE_INLINE static Point low_half_twice(const Point& a) { return F::template shuffle<0, 1, 0, 1>(a); }

    /// (Y + X, Y - X, Z, T).
    LANEWISE_INLINE static Addend opened(const Point& p) {
        return F::factor(F::template shuffle<0, 1, 6, 7>(butterflies<F>(p), p));
    }
};

/// Sandy2x (Chou's thesis, algorithm 2): (Y, X) and (Z, T) in two lanes each. The thesis leaves T out of most
/// doublings and takes Z alone, by code of its own.
template <class F>
struct PairedEdwards {
    using Pair = typename F::Element;

    struct Point {
        Pair yx, zt;
    };
    using Addend = Point;

    LANEWISE_INLINE static Point identity() {
        const Pair one_zero = F::template shuffle<0, 3>(F::small(1), F::small(0));
        return {one_zero, one_zero};
    }

    LANEWISE_INLINE static Point load(const Quad& quad) {
        return {load_lanes<F>(quad, 0), load_lanes<F>(quad, 2)};
    }
    LANEWISE_INLINE static Addend load_addend(const Quad& quad) { return load(quad); }

    LANEWISE_INLINE static void store(Quad& quad, const Point& p) {
        store_lanes<F>(quad, 0, p.yx);
        store_lanes<F>(quad, 2, p.zt);
    }

    LANEWISE_INLINE static Addend addend(const Point& p) {
        const Pair factors = F::template shuffle<0, 3>(F::small(2), splat<F>(constants.twice_d));
        return {butterflies<F>(p.yx), F::mul(p.zt, factors)};
    }

    LANEWISE_OUTLINED static void twice(Point& p, bool /*with_t*/) {
        const Pair yy_xx = F::sqr(p.yx);
        const Pair zz_ss = F::sqr(F::template shuffle<0, 3>(p.zt, F::add(p.yx, exchanged(p.yx))));
        const Pair gh = butterflies<F, true>(yy_xx);
        const Pair fe =
            F::long_factor(F::add(gh, F::template shuffle<0, 3>(F::add(zz_ss, zz_ss), F::negate(zz_ss))));
        p.yx = F::mul(F::template shuffle<0, 2>(gh, fe), F::template shuffle<1, 3>(gh, fe));
        p.zt = F::mul(fe, gh);
    }

    LANEWISE_OUTLINED static void add_vartime(Point& p, const Addend& q, bool negative, bool /*with_t*/) {
        const Pair he = butterflies<F>(F::mul(butterflies<F>(p.yx), negative ? exchanged(q.yx) : q.yx));
        const Pair dc = F::mul(p.zt, q.zt);
        const Pair gf = negative ? exchanged(butterflies<F>(dc)) : butterflies<F>(dc);
        p.yx = F::mul(he, gf);
        p.zt = F::mul(F::template shuffle<0, 3>(gf, he), F::template shuffle<1, 2>(gf, he));
    }

private:
    LANEWISE_INLINE static Pair exchanged(const Pair& a) { return F::template shuffle<1, 0>(a); }
};

}  // namespace lanewise::curve25519
