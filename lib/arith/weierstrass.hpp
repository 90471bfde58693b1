// The group law of y^2 = x^3 + ax + b, in projective coordinates over any field with the members of
// Montgomery. Time depends on no coordinate, and on no bit of a scalar.
#pragma once

#include "base/ct.hpp"

namespace lanewise::arith {

template <class Field>
class Weierstrass {
public:
    using Number = typename Field::Number;

    /// The neutral element is (0, y, 0).
    struct Point {
        Number x, y, z;
    };

    Weierstrass(const Field& field, const Number& a, const Number& b)
        : field_(field), a_(a), three_b_(plus(b, plus(b, b))) {}

    /// The law of Bosma and Lenstra that Renes, Costello and Batina chose. It also doubles. Only if p - q has
    /// order 2 does it fail, and then it gives (0, 0, 0), as does every sum with that.
    [[nodiscard]] Point add(const Point& p, const Point& q) const {
        const Number xx = times(p.x, q.x);
        const Number yy = times(p.y, q.y);
        const Number zz = times(p.z, q.z);
        const Number xy = minus(times(plus(p.x, p.y), plus(q.x, q.y)), plus(xx, yy));
        const Number xz = minus(times(plus(p.x, p.z), plus(q.x, q.z)), plus(xx, zz));
        const Number yz = minus(times(plus(p.y, p.z), plus(q.y, q.z)), plus(yy, zz));

        const Number azz = times(a_, zz);
        const Number offset = plus(times(a_, xz), times(three_b_, zz));
        const Number above = plus(yy, offset);
        const Number below = minus(yy, offset);
        const Number slope = plus(plus(xx, xx), plus(xx, azz));
        const Number mixed = plus(times(a_, minus(xx, azz)), times(three_b_, xz));
        return {minus(times(xy, below), times(yz, mixed)), plus(times(above, below), times(slope, mixed)),
                plus(times(yz, above), times(xy, slope))};
    }

    /// Montgomery's ladder on a big-endian scalar. Its two points differ by p, so it is right unless p has
    /// order 2. The y of p is not zero.
    [[nodiscard]] Point multiply(const uint8_t* scalar, size_t size, const Point& p) const {
        Point low = {{}, p.y, {}};
        Point high = p;
        for (size_t i = 0; i < 8 * size; ++i) {
            const uint64_t set = ct::bit_mask(scalar[i / 8] >> (7 - i % 8));
            const Point chosen = select(set, high, low);
            const Point sum = add(low, high);
            const Point twice = add(chosen, chosen);
            low = select(set, sum, twice);
            high = select(set, twice, sum);
        }
        return low;
    }

private:
    [[nodiscard]] Number times(const Number& a, const Number& b) const { return field_.multiply(a, b); }
    [[nodiscard]] Number plus(const Number& a, const Number& b) const { return field_.add(a, b); }
    [[nodiscard]] Number minus(const Number& a, const Number& b) const { return field_.subtract(a, b); }

    static Point select(uint64_t mask, const Point& p, const Point& q) {
        return {Field::select(mask, p.x, q.x), Field::select(mask, p.y, q.y), Field::select(mask, p.z, q.z)};
    }

    const Field& field_;
    Number a_;
    Number three_b_;
};

}  // namespace lanewise::arith
