#include "analysis/dlp/instance.hpp"

#include <algorithm>

#include "arith/gf2m.hpp"
#include "arith/primality.hpp"
#include "base/fail.hpp"

namespace lanewise::dlp {
namespace {

using namespace arith;

bool is_reduced(const Polynomial& f, const Group& group) {
    const Integer size = group.field_size();
    return (f.empty() || f.back() != 0) &&
           std::ranges::all_of(f, [&](const Integer& c) { return c >= 0 && c < size; });
}

std::string range_of(const Group& group) {
    return group.is_binary ? fmt::format("from 0 to 2^{} - 1", group.degree()) : "from 0 to p - 1";
}

void check_curve(const Group& group) {
    const Polynomial& f = group.f;
    if (group.is_binary && (f.size() != 4 || f[1] != 0 || f[3] != 1)) {
        fail(Fault::bad_input, "over a binary field, f must be x^3 + a x^2 + b");
    }
    if (!group.is_binary && ((f.size() != 6 && (f.size() != 4 || f[2] != 0)) || f.back() != 1)) {
        fail(Fault::bad_input, "f must be x^3 + a x + b, or monic of degree 5");
    }
    if (!is_reduced(f, group)) {
        fail(Fault::bad_input, "a coefficient of the curve is not {}", range_of(group));
    }
    if (is_singular(group)) {
        fail(Fault::bad_input, "the curve is singular");
    }
}

/// For a reduced pair that is not zero.
bool is_on_curve(const Group& group, const Element& element) {
    if (group.is_binary) {
        const Gf2m field(group.p);
        const Bits x = Bits::of(element.u[0]);
        const Bits y = Bits::of(element.v_at(0));
        return field.multiply(y, y ^ x) ==
               (field.multiply(field.square(x), x ^ Bits::of(group.f[2])) ^ Bits::of(group.f[0]));
    }
    Polynomial rest = add_product(group.f, element.v, group.negate(element).v, group.p);
    divide(rest, element.u, group.p);
    return rest.empty();
}

void check_element(const Group& group, const Element& element, std::string_view name) {
    const auto& [u, v] = element;
    if (u.empty() || u.back() != 1 || u.size() - 1 > group.genus() || v.size() >= u.size() ||
        !is_reduced(u, group) || !is_reduced(v, group)) {
        fail(Fault::bad_input, "the {} is no reduced pair: u monic, v of lower degree, and all {}", name,
             range_of(group));
    }
    if (!element.is_zero() && !is_on_curve(group, element)) {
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
    if (group.is_binary) {
        return group.f[0] == 0;
    }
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

void check_binary_field(const Integer& p) {
    if (p < 4 || bit_length(p) > Gf2m::max_degree + 1) {
        fail(Fault::bad_input, "the field's polynomial must have a degree from 2 to {}", Gf2m::max_degree);
    }
    if (!Gf2m(p).is_field()) {
        fail(Fault::bad_input, "the field's polynomial is reducible");
    }
}

Element checked_point(const Integer& x, const Integer& y, const Group& group) {
    if (!is_reduced({x, y, 1}, group)) {
        fail(Fault::bad_input, "a coordinate is not {}", range_of(group));
    }
    return group.point(x, y);
}

void validate(const Instance& instance) {
    instance.group.is_binary ? check_binary_field(instance.group.p) : check_field(instance.group.p);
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
