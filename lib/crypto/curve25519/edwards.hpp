// The group law of -x^2 + y^2 = 1 + d x^2 y^2 in extended coordinates (Hisil, Wong, Carter and Dawson, 2008),
// with one point in each lane. The formulas are complete, so there are no special cases.
//
// Both end with four products of e, f, g and h: (X : Y : Z : T) = (ef : gh : fg : eh).
#pragma once

#include "crypto/curve25519/limb_field.hpp"

namespace lanewise::curve25519 {

template <class F>
struct Edwards {
    using Element = typename F::Element;
    using Factor = typename F::Factor;
    using Control = typename F::M::Control;

    struct Point {
        Element y, x, z, t;
    };

    /// Y + X, Y - X, 2Z and 2dT.
    struct Addend {
        Factor sum, difference, z, t;
    };

    LANEWISE_INLINE static Point identity() { return {F::small(1), F::small(0), F::small(1), F::small(0)}; }

    LANEWISE_OUTLINED static Point load(const PointBlock& block, size_t first) {
        return {load_lanes<F>(block.y, first), load_lanes<F>(block.x, first), load_lanes<F>(block.z, first),
                load_lanes<F>(block.t, first)};
    }

    LANEWISE_INLINE static void store(PointBlock& block, size_t first, const Point& p) {
        store_lanes<F>(block.y, first, p.y);
        store_lanes<F>(block.x, first, p.x);
        store_lanes<F>(block.z, first, p.z);
        store_lanes<F>(block.t, first, p.t);
    }

    LANEWISE_OUTLINED static Addend addend(const Point& p) {
        return {F::factor(F::add(p.y, p.x)), F::factor(F::sub(p.y, p.x)), F::factor(F::add(p.z, p.z)),
                F::factor(F::mul(F::factor(p.t), splat<F>(constants.twice_d)))};
    }

    /// A doubling does not read T, so an operation need not give it if a doubling comes next.
    LANEWISE_OUTLINED static void twice(Point& p, bool with_t) {
        const Element xx = F::sqr(F::factor(p.x));
        const Element yy = F::sqr(F::factor(p.y));
        const Element ss = F::sqr(F::factor(F::add(p.x, p.y)));
        const Element zz = F::sqr(F::factor(p.z));
        const auto h = F::add(xx, yy);
        const auto g = F::sub(xx, yy);
        finish(p, F::long_factor(F::sub(h, ss)), F::factor(F::add(F::add(g, zz), zz)), F::factor(g),
               F::factor(h), with_t);
    }

    LANEWISE_INLINE static void add(Point& p, const Addend& q, bool with_t = true) {
        add_vartime(p, q, false, with_t);
    }

    /// Time depends only on the last two arguments.
    LANEWISE_OUTLINED static void add_vartime(Point& p, const Addend& q, bool negative, bool with_t) {
        const Element a = F::mul(F::factor(F::sub(p.y, p.x)), negative ? q.sum : q.difference);
        const Element b = F::mul(F::factor(F::add(p.y, p.x)), negative ? q.difference : q.sum);
        const Element c = F::mul(F::factor(p.t), q.t);
        const Element d = F::mul(F::factor(p.z), q.z);
        const Factor both[2] = {F::factor(F::sub(d, c)), F::factor(F::add(d, c))};
        finish(p, F::factor(F::sub(b, a)), both[negative ? 1 : 0], both[negative ? 0 : 1],
               F::factor(F::add(b, a)), with_t);
    }

    /// Adds an addend with 2Z = 1, whose T is taken with a minus in the lanes of the mask.
    LANEWISE_INLINE static void add_affine(Point& p, const Factor& sum, const Factor& difference,
                                           const Factor& t, Control minus) {
        const Element a = F::mul(F::factor(F::sub(p.y, p.x)), difference);
        const Element b = F::mul(F::factor(F::add(p.y, p.x)), sum);
        const Element c = F::mul(F::factor(F::select(minus, F::negate(p.t), p.t)), t);
        finish(p, F::factor(F::sub(b, a)), F::factor(F::sub(p.z, c)), F::factor(F::add(p.z, c)),
               F::factor(F::add(b, a)), true);
    }

    // ---- With one lane, for straus.hpp ----

    LANEWISE_INLINE static Point load(const Quad& quad) { return load_as<Point>(quad); }
    LANEWISE_INLINE static Addend load_addend(const Quad& quad) { return load_as<Addend>(quad); }

    LANEWISE_INLINE static void store(Quad& quad, const Point& p) {
        store_lanes<F>(quad, 0, p.y);
        store_lanes<F>(quad, 1, p.x);
        store_lanes<F>(quad, 2, p.z);
        store_lanes<F>(quad, 3, p.t);
    }

private:
    template <class Four>
    LANEWISE_INLINE static Four load_as(const Quad& quad) {
        return {load_lanes<F>(quad, 0), load_lanes<F>(quad, 1), load_lanes<F>(quad, 2),
                load_lanes<F>(quad, 3)};
    }

    LANEWISE_INLINE static void finish(Point& p, const Factor& e, const Factor& f, const Factor& g,
                                       const Factor& h, bool with_t) {
        p.y = F::mul(g, h);
        p.x = F::mul(f, e);
        if (with_t) {
            p.t = F::mul(e, h);
        }
        p.z = F::mul(f, g);
    }
};

}  // namespace lanewise::curve25519
