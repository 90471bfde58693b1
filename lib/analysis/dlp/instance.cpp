#include "analysis/dlp/instance.hpp"

#include <algorithm>

#include "arith/primality.hpp"
#include "base/fail.hpp"

namespace lanewise::dlp {
namespace {

using namespace arith;

bool is_reduced(const Polynomial& f, const Integer& p) {
    Polynomial reduced = f;
    reduce(reduced, p);
    return reduced == f;
}

void check_curve(const Group& group) {
    const Polynomial& f = group.f;
    if ((f.size() != 6 && (f.size() != 4 || f[2] != 0)) || f.back() != 1) {
        fail(Fault::bad_input, "f must be x^3 + a x + b, or monic of degree 5");
    }
    if (!is_reduced(f, group.p)) {
        fail(Fault::bad_input, "a coefficient of the curve is not from 0 to p - 1");
    }
    if (is_singular(group)) {
        fail(Fault::bad_input, "the curve is singular");
    }
}

void check_element(const Group& group, const Element& element, std::string_view name) {
    const auto& [u, v] = element;
    if (u.empty() || u.back() != 1 || u.size() - 1 > group.genus() || v.size() >= u.size() ||
        !is_reduced(u, group.p) || !is_reduced(v, group.p)) {
        fail(Fault::bad_input,
             "the {} is no reduced pair: u monic, v of lower degree, and all from 0 to p - 1", name);
    }
    Polynomial rest = add_product(group.f, v, group.negate(element).v, group.p);
    if (divide(rest, u, group.p); !rest.empty()) {
        fail(Fault::bad_input, "the {} is not on the curve", name);
    }
}

void check_order(const Instance& instance) {
    const Integer& order = instance.order;
    if (order < 1 || bit_length(order) > 4 * max_field_bits) {
        fail(Fault::bad_input, "the order must be from 1 to 2^{}", 4 * max_field_bits);
    }
    if (!instance.group.multiply(order, instance.generator).is_zero()) {
        fail(Fault::bad_input, "the order is wrong: that multiple of the generator is not the identity");
    }
    Integer rest = order;
    const auto is_true = [&](const auto& factor) {
        const auto& [prime, exponent] = factor;
        return prime > 1 && exponent != 0 && remove_factor(rest, prime) == exponent &&
               is_probable_prime(prime);
    };
    if (!instance.order_factors.empty() &&
        (!std::ranges::all_of(instance.order_factors, is_true) || rest != 1)) {
        fail(Fault::bad_input, "the stated factors are not the primes of the order");
    }
}

}  // namespace

bool is_singular(const Group& group) {
    Polynomial derivative;
    for (size_t i = 1; i < group.f.size(); ++i) {
        derivative.emplace_back(group.f[i] * i);
    }
    return extended_gcd(group.f, derivative, group.p).gcd.size() != 1;
}

void check_field(const Integer& p) {
    if (p < 5 || bit_length(p) > max_field_bits) {
        fail(Fault::bad_input, "p must be from 5 to 2^{}", max_field_bits);
    }
    if (!is_probable_prime(p)) {
        fail(Fault::bad_input, "p is not prime");
    }
}

Element checked_point(const Integer& x, const Integer& y, const Integer& p) {
    if (x < 0 || x >= p || y < 0 || y >= p) {
        fail(Fault::bad_input, "a coordinate is not from 0 to p - 1");
    }
    return Element::point(x, y, p);
}

void validate(const Instance& instance) {
    check_field(instance.group.p);
    check_curve(instance.group);
    check_element(instance.group, instance.generator, "generator");
    check_element(instance.group, instance.target, "target");
    check_order(instance);
    if (instance.interval &&
        (instance.interval->low < 0 || instance.interval->low > instance.interval->high)) {
        fail(Fault::bad_input, "the interval must have 0 <= lo <= hi");
    }
}

}  // namespace lanewise::dlp
