#include "analysis/dlp/group.hpp"

#include "analysis/dlp/scramble.hpp"
#include "arith/gf2m.hpp"

namespace lanewise::dlp {
namespace {

using namespace arith;

Element add_points(const Group& group, const Element& a, const Element& b) {
    const Integer slope = group.slope(a, b);
    const Integer x = (slope * slope + a.u[0] + b.u[0]) % group.p;
    return group.point(x, -slope * (x + a.u[0]) - a.v_at(0));
}

Element add_binary_points(const Group& group, const Element& a, const Element& b) {
    const Gf2m field(group.p);
    const Bits x1 = Bits::of(a.u[0]);
    const Bits y1 = Bits::of(a.v_at(0));
    const Bits run = x1 ^ Bits::of(b.u[0]);
    const Bits slope = run.is_zero() ? x1 ^ field.multiply(y1, field.invert(x1))
                                     : field.multiply(y1 ^ Bits::of(b.v_at(0)), field.invert(run));
    const Bits x = field.square(slope) ^ slope ^ run ^ Bits::of(group.f[2]);
    return group.point(x.integer(), (field.multiply(slope, x1 ^ x) ^ x ^ y1).integer());
}

/// The remainder of (f - v^2) / u by u, as its coefficients of x and 1. Here u has degree 2.
std::pair<Integer, Integer> tangent_of(const Polynomial& f, const Element& a) {
    const Integer k2 = f[4] - a.u[1];
    const Integer k1 = f[3] - a.u[0] - a.u[1] * k2;
    const Integer k0 = f[2] - a.v_at(1) * a.v_at(1) - a.u[0] * k2 - a.u[1] * k1;
    const Integer q = k2 - a.u[1];
    return {k1 - a.u[0] - a.u[1] * q, k0 - a.u[0] * q};
}

/// The common cases of genus 2, in which the cubic through both divisors is a.v + s (x + t) a.u. Then
/// s (x + t) is (w1 x + w0) / (z1 x + z0) modulo b.u.
std::optional<Element> add_pairs(const Group& group, const Element& a, const Element& b) {
    if (a.u.size() != 3 || b.u.size() != 3) {
        return std::nullopt;
    }
    const Integer& p = group.p;
    using Pair = std::pair<Integer, Integer>;
    const bool doubles = a == b;
    const auto [z1, z0] =
        doubles ? Pair(2 * a.v_at(1), 2 * a.v_at(0)) : Pair(a.u[1] - b.u[1], a.u[0] - b.u[0]);
    const auto [w1, w0] =
        doubles ? tangent_of(group.f, a) : Pair(b.v_at(1) - a.v_at(1), b.v_at(0) - a.v_at(0));
    const Integer z2 = z0 - b.u[1] * z1;
    const Integer z3 = b.u[0] * z1;
    const Integer resultant = (z2 * z0 + z3 * z1) % p;
    const Integer s_above = (w1 * z0 - w0 * z1) % p;
    if (resultant == 0 || s_above == 0) {
        return std::nullopt;
    }
    const Integer inverse = divide_mod(1, resultant * s_above, p);
    const Integer s = s_above * s_above * inverse % p;
    const Integer w = resultant * resultant * inverse % p;
    const Integer t = (z2 * w0 + z3 * w1) * resultant * inverse % p;

    Element sum = {Polynomial(3), Polynomial(2)};
    auto& [u, v] = sum;
    u[2] = 1;
    const auto [d1, d2] = doubles ? Pair() : Pair(z1, z2);
    u[1] = mod(2 * t + d1 - w * w, p);
    u[0] = mod(t * (t + 2 * d1) + d2 + w * (2 * a.v_at(1) + w * (a.u[1] + b.u[1] - group.f[4])), p);
    v[1] = s * (u[0] - a.u[0] + (a.u[1] - u[1]) * (u[1] - t)) - a.v_at(1);
    v[0] = s * (t * (u[0] - a.u[0]) + (a.u[1] - u[1]) * u[0]) - a.v_at(0);
    reduce(v, p);
    return sum;
}

}  // namespace

Integer Group::slope(const Element& a, const Element& b) const {
    return a.u == b.u ? divide_mod(3 * a.u[0] * a.u[0] + f[1], 2 * a.v_at(0), p)
                      : divide_mod(a.v_at(0) - b.v_at(0), b.u[0] - a.u[0], p);
}

Element Group::compose(const Element& a, const Element& b) const {
    const auto product = [&](const Polynomial& x, const Polynomial& y) { return add_product({}, x, y, p); };
    const auto quotient = [&](Polynomial x, const Polynomial& y) { return divide(x, y, p); };

    const Bezout shared = extended_gcd(a.u, b.u, p);
    const Bezout opposite = extended_gcd(shared.gcd, add_product(a.v, b.v, {1}, p), p);
    const Polynomial mixed =
        add_product(product(product(shared.s, a.u), b.v), product(shared.t, b.u), a.v, p);
    Element sum = {
        quotient(product(a.u, b.u), product(opposite.gcd, opposite.gcd)),
        quotient(add_product(product(opposite.s, mixed), opposite.t, add_product(f, a.v, b.v, p), p),
                 opposite.gcd)};
    for (divide(sum.v, sum.u, p); sum.u.size() - 1 > genus(); divide(sum.v, sum.u, p)) {
        Polynomial minus_v = product(sum.v, {-1});
        sum.u = monic(quotient(add_product(f, sum.v, minus_v, p), sum.u), p);
        sum.v = std::move(minus_v);
    }
    return sum;
}

const Integer& Element::v_at(size_t i) const {
    static const Integer zero;
    return i < v.size() ? v[i] : zero;
}

Integer Group::field_size() const {
    return is_binary ? power_of_two(degree()) : p;
}

Element Group::point(const Integer& x, const Integer& y) const {
    Element result = {{is_binary ? x : mod(-x, p), 1}, {y}};
    reduce(result.v, p);  // In a binary field this only drops a zero.
    return result;
}

Integer Group::x_of(const Element& point) const {
    return is_binary ? point.u[0] : mod(-point.u[0], p);
}

Element Group::frobenius(const Element& a, size_t times) const {
    const auto raised = [&](const Integer& c) { return Gf2m(p).square(Bits::of(c), times).integer(); };
    return a.is_zero() ? a : point(raised(a.u[0]), raised(a.v_at(0)));
}

uint64_t Element::fingerprint() const {
    uint64_t hash = u.size();
    const auto absorb = [&](uint64_t word) { hash = scramble(hash + word + 1); };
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
    if (genus() == 1) {
        return is_binary ? add_binary_points(*this, a, b) : add_points(*this, a, b);
    }
    std::optional<Element> sum = add_pairs(*this, a, b);
    return sum ? std::move(*sum) : compose(a, b);
}

Element Group::negate(Element a) const {
    if (is_binary && !a.is_zero()) {
        return point(a.u[0], a.u[0] ^ a.v_at(0));
    }
    for (Integer& coefficient : a.v) {
        if (coefficient != 0) {
            coefficient = p - coefficient;
        }
    }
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
