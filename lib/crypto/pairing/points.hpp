// The group law of G1 over Fp, or of the twist over Fp2, in homogeneous coordinates. They are cheaper than
// the Jacobian ones of Schwabe's thesis. Time depends on no value.
#pragma once

#include "crypto/pairing/field.hpp"

namespace lanewise::bn {

template <class F>
class Points {
public:
    using Element = typename F::Element;
    using Wide = typename F::Wide;
    using Affine = Numbers<2 * F::degree>;

    /// x, y and z. Infinity is (0, y, 0).
    struct Point {
        Element c[3];
    };

    /// Its value at the point (x, y) of G1 is of_y y - of_x x w + constant w^3.
    struct Line {
        Element of_y, of_x, constant;
    };

    explicit Points(const F& field) : f_(field) {
        if constexpr (F::degree == 1) {
            f_.load_constants(factors_, 1, &f_.curve.cube_root);
        } else {
            f_.load_constants(&three_b_, 1, f_.curve.twist_3b.at);
            f_.load_constants(factors_, 2, f_.curve.frobenius[0].at + 2);
        }
    }

    [[nodiscard]] Point load(const Affine* points) const {
        Point p;
        f_.load_items(p.c, points);
        p.c[2] = f_.one;
        const auto infinite =
            F::masks([&](size_t lane) LANEWISE_INLINE_LAMBDA { return zero_mask(points[lane]); });
        F::copy_if(infinite.lane, p.c[1], f_.one);
        F::copy_if(infinite.lane, p.c[2], p.c[0]);
        return p;
    }

    void store(Affine* points, Point p) const {
        auto& [x, y, z] = p.c;
        f_.invert(z);
        f_.products(x, x, z, y, y, z);
        f_.store_items(points, p.c);
    }

    /// With e = 3b z^2, it is (2xy (y^2 - 3e), (y^2 + 3e)^2 - 12e^2, 8y^3 z).
    LANEWISE_OUTLINED void twice(Point& p, Line* tangent = nullptr) const {
        auto& [x, y, z] = p.c;
        Wide yy;
        Wide e;
        Wide a;
        Wide b;
        f_.square(e, z);
        f_.square(yy, y);
        f_.square(b, y + z);
        b = b - yy - e;
        times_3b(e);
        f_.multiply(a, times<2>(x), y);
        Line line;
        Element xy;
        Element two_e;
        f_.reduce(xy, a, line.of_y, b);
        f_.reduce(line.constant, yy - e, two_e, times<2>(e));
        const Element& less = line.constant;

        if (tangent != nullptr) {
            f_.square(yy, x);
        }
        f_.multiply(a, xy, less - two_e);
        f_.square(b, less + times<2>(two_e));
        f_.square(e, two_e);
        f_.reduce(x, a, y, b - times<3>(e));
        f_.multiply(a, times<2>(line.of_y), times<2>(less) + two_e);
        if (tangent != nullptr) {
            f_.reduce(z, a, line.of_x, times<3>(yy));
            *tangent = line;
        } else {
            f_.reduce(z, a);
        }
    }

    /// Adds a point with z = 1. If p is that point, its negative or infinity, z becomes zero; and neither
    /// this nor doubling ever changes that again.
    LANEWISE_OUTLINED void add_affine(Point& p, const Element& qx, const Element& qy, Line& chord) const {
        auto& [x, y, z] = p.c;
        Element& rise = chord.of_x;
        Element& run = chord.of_y;
        Wide a;
        Wide b;
        const Element minus_z = -z;
        f_.multiply(a, qy, minus_z);
        f_.multiply(b, qx, minus_z);
        f_.lift(a, y);
        f_.lift(b, x);
        f_.reduce(rise, a, run, b);

        Element rise2;
        Element run2;
        f_.square(a, rise);
        f_.square(b, run);
        f_.reduce(rise2, a, run2, b);
        Element run3;
        Element g;
        f_.products(run3, run, run2, g, x, run2);

        Element h;
        f_.multiply(a, rise, qx);
        f_.multiply(b, run, qy);
        a = a - b;
        f_.multiply(b, z, rise2);
        f_.lift(b, run3 - times<2>(g));
        f_.reduce(chord.constant, a, h, b);

        f_.multiply(a, rise, g - h);
        f_.multiply(b, y, run3);
        f_.reduce(y, a - b);
        f_.products(x, run, h, z, z, run3);
    }

    // The group of multiples.hpp.
    using Member = Point;
    static constexpr size_t rank = 2 * F::degree;

    [[nodiscard]] Point identity() const { return {{{}, f_.one, {}}}; }
    [[nodiscard]] static Point inverse(const Point& p) { return {{p.c[0], -p.c[1], p.c[2]}}; }

    /// The law of arith/weierstrass.hpp for a = 0, with lazy reduction. Both curves have odd order, so it
    /// never fails.
    LANEWISE_OUTLINED void add(Point& p, const Point& q) const {
        Wide same[3];
        Wide mixed[3];  // Of the other two coordinates.
        for (size_t i = 0; i < 3; ++i) {
            f_.multiply(same[i], p.c[i], q.c[i]);
        }
        for (size_t i = 0; i < 3; ++i) {
            const size_t j = i == 0 ? 1 : 0;
            const size_t k = i == 2 ? 1 : 2;
            f_.multiply(mixed[i], p.c[j] + p.c[k], q.c[j] + q.c[k]);
            mixed[i] = mixed[i] - same[j] - same[k];
        }
        times_3b(same[2]);
        times_3b(mixed[1]);
        Element above;
        Element below;
        Element slope;
        Element xy;
        Element xz;
        Element yz;
        f_.reduce(above, same[1] + same[2], below, same[1] - same[2]);
        f_.reduce(slope, times<3>(same[0]), xz, mixed[1]);
        f_.reduce(yz, mixed[0], xy, mixed[2]);

        f_.multiply(same[0], xy, below);
        f_.multiply(mixed[0], yz, xz);
        f_.multiply(same[1], above, below);
        f_.multiply(mixed[1], slope, xz);
        f_.multiply(same[2], yz, above);
        f_.multiply(mixed[2], xy, slope);
        f_.reduce(p.c[0], same[0] - mixed[0], p.c[1], same[1] + mixed[1]);
        f_.reduce(p.c[2], same[2] + mixed[2]);
    }

    /// Under the endomorphism: a cube root of 1 on G1, and psi on the twist.
    [[nodiscard]] LANEWISE_OUTLINED Point image(Point p) const {
        auto& [x, y, z] = p.c;
        if constexpr (F::degree == 1) {
            f_.product(x, x, factors_[0]);
        } else {
            for (Element& coordinate : p.c) {
                F::conjugate(coordinate);
            }
            f_.products(x, x, factors_[0], y, y, factors_[1]);
        }
        return p;
    }

private:
    LANEWISE_INLINE void times_3b(Wide& a) const {
        if constexpr (F::degree == 1) {
            F::template scale<9>(a);
        } else {
            Element reduced;
            f_.reduce(reduced, a);
            f_.multiply(a, reduced, three_b_);
        }
    }

    const F& f_;
    Element three_b_;
    Element factors_[2];
};

}  // namespace lanewise::bn
