#include "analysis/dlp/group.hpp"

namespace lanewise::dlp {
namespace {

using namespace arith;

/// The chord and the tangent, for points that are not opposite.
Element add_points(const Group& group, const Element& a, const Element& b) {
    const Integer zero = 0;
    const Integer& y = a.v.empty() ? zero : a.v[0];
    const Integer slope = a.u == b.u
                              ? divide_mod(3 * a.u[0] * a.u[0] + group.f[1], 2 * y, group.p)
                              : divide_mod(y - (b.v.empty() ? zero : b.v[0]), b.u[0] - a.u[0], group.p);
    const Integer x = slope * slope + a.u[0] + b.u[0];
    return Element::point(x, -slope * (x + a.u[0]) - y, group.p);
}

/// Cantor's algorithm.
Element add_divisors(const Group& group, const Element& a, const Element& b) {
    const Integer& p = group.p;
    const auto product = [&](const Polynomial& x, const Polynomial& y) { return add_product({}, x, y, p); };
    const auto quotient = [&](Polynomial x, const Polynomial& y) { return divide(x, y, p); };

    const Bezout shared = extended_gcd(a.u, b.u, p);
    const Bezout opposite = extended_gcd(shared.gcd, add_product(a.v, b.v, {1}, p), p);
    const Polynomial mixed =
        add_product(product(product(shared.s, a.u), b.v), product(shared.t, b.u), a.v, p);
    Element sum = {
        quotient(product(a.u, b.u), product(opposite.gcd, opposite.gcd)),
        quotient(add_product(product(opposite.s, mixed), opposite.t, add_product(group.f, a.v, b.v, p), p),
                 opposite.gcd)};
    for (divide(sum.v, sum.u, p); sum.u.size() - 1 > group.genus(); divide(sum.v, sum.u, p)) {
        Polynomial minus_v = product(sum.v, {-1});
        sum.u = monic(quotient(add_product(group.f, sum.v, minus_v, p), sum.u), p);
        sum.v = std::move(minus_v);
    }
    return sum;
}

}  // namespace

Element Element::point(const Integer& x, const Integer& y, const Integer& p) {
    Element result = {{mod(-x, p), 1}, {y}};
    reduce(result.v, p);
    return result;
}

uint64_t Element::fingerprint() const {
    uint64_t hash = u.size();
    const auto absorb = [&](uint64_t word) {
        const uint128_t product = uint128_t{hash ^ word ^ 0x243f6a8885a308d3} * 0x9e3779b97f4a7c15;
        hash = static_cast<uint64_t>(product ^ product >> 64);
    };
    for (const Polynomial* part : {&u, &v}) {
        for (const Integer& coefficient : *part) {
            for (size_t bit = 0; bit < bit_length(coefficient); bit += 64) {
                absorb(words_of(coefficient).at_bit(bit));
            }
            absorb(0);
        }
    }
    return hash;
}

Element Group::add(const Element& a, const Element& b) const {
    if (a.is_zero() || b.is_zero()) {
        return a.is_zero() ? b : a;
    }
    if (a.u == b.u && a == negate(b)) {
        return {};
    }
    return genus() == 1 ? add_points(*this, a, b) : add_divisors(*this, a, b);
}

Element Group::negate(Element a) const {
    a.v = add_product({}, a.v, {-1}, p);
    return a;
}

Element Group::multiply(const Integer& k, const Element& a) const {
    const Integer size = abs(k);
    Element sum;
    for (size_t bit = bit_length(size); bit-- > 0;) {
        sum = add(sum, sum);
        if (has_bit(size, bit)) {
            sum = add(sum, a);
        }
    }
    return k < 0 ? negate(sum) : sum;
}

}  // namespace lanewise::dlp
