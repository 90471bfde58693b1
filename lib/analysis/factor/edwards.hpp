// The curves -x^2 + y^2 = 1 + d x^2 y^2 in the extended coordinates of Hisil, Wong, Carter and Dawson, over a
// ring as in arith/lazy_ring.hpp. No formula uses d, so a curve is just a point.
//
// X, Y and T are tight, and Z is below 2.3n. The comments give bounds in units of n.
#pragma once

#include "base/compiler.hpp"

namespace lanewise::factor {

template <class Ring>
struct Edwards {
    using Number = typename Ring::Number;

    struct Point {
        Number x, y, z, t;
    };

    /// A point that is added again and again.
    struct Base {
        Number y_plus_x, y_minus_x, twice_z, twice_t;
    };

    LANEWISE_INLINE static Base prepare(const Ring& ring, const Point& p) {
        return {ring.sum(p.y, p.x), ring.difference(p.y, p.x), ring.sum(p.z, p.z), ring.sum(p.t, p.t)};
    }

    /// Multiplies by -2, at least once: with that sign every difference has tight operands. It needs no T,
    /// and gives one. Each doubling has 3 squares and 4 other products.
    LANEWISE_OUTLINED static void double_repeatedly(const Ring& ring, Point& p, size_t times) {
        for (;;) {
            const Number xx = ring.square(p.x);                             // 1.25
            const Number yy = ring.square(p.y);                             // 1.25
            const Number zz = ring.square(p.z, typename Ring::Word{} + 1);  // 2.67
            const Number e = ring.multiply(ring.sum(p.x, p.x), p.y);        // 1.5
            const Number g = ring.difference(xx, yy);                       // 3.25
            const Number h = ring.sum(xx, yy);                              // 2.5
            const Number f = ring.sum(g, zz);                               // 5.92
            p.y = ring.multiply(g, h);
            p.x = ring.multiply(e, f);
            p.z = ring.multiply(f, g);
            if (--times == 0) {
                p.t = ring.multiply(e, h);
                return;
            }
        }
    }

    /// Adds or subtracts, in 7 products and one for T. Modulo a prime where the points are equal it gives
    /// zeros, which shows that prime as well as the neutral element would.
    LANEWISE_OUTLINED static void add(const Ring& ring, Point& p, const Base& q, bool negated, bool with_t) {
        const Number a = ring.multiply(ring.difference(p.y, p.x), negated ? q.y_minus_x : q.y_plus_x);  // 2
        const Number b = ring.multiply(ring.sum(p.y, p.x), negated ? q.y_plus_x : q.y_minus_x);         // 2
        const Number c = ring.multiply(p.z, q.twice_t);  // 1.58
        const Number d = ring.multiply(p.t, q.twice_z);  // 1.58
        const Number f = ring.difference(b, a);
        const Number g = ring.sum(b, a);
        const Number either[] = {ring.sum(d, c), ring.difference(d, c)};
        const Number& e = negated ? either[1] : either[0];
        const Number& h = negated ? either[0] : either[1];
        p.z = ring.multiply(f, g);
        p.x = ring.multiply(e, f);
        p.y = ring.multiply(g, h);
        if (with_t) {
            p.t = ring.multiply(e, h);
        }
    }
};

}  // namespace lanewise::factor
