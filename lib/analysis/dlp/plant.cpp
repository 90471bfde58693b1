#include "analysis/dlp/plant.hpp"

#include <numeric>

#include "arith/gf2m.hpp"
#include "arith/primality.hpp"
#include "base/fail.hpp"

namespace lanewise::dlp {
namespace {

using namespace arith;

constexpr size_t min_bits = 16;
constexpr unsigned max_cofactor = 16;

/// y / x is a root of w^2 + w = c. If there is one, this sum is that for half of all r.
Element random_binary_point(const Group& group, Draws& draws) {
    const Gf2m field(group.p);
    for (;;) {
        const Bits x = Bits::of(1 + draws.below(group.field_size() - 1));
        const Bits r = Bits::of(draws.below(group.field_size()));
        const Bits c =
            x ^ Bits::of(group.f[2]) ^ field.multiply(Bits::of(group.f[0]), field.invert(field.square(x)));
        Bits w;
        Bits partial_trace = c;
        for (size_t i = 1; i < field.degree(); ++i) {
            partial_trace = field.square(partial_trace);
            w = field.square(w) ^ field.multiply(partial_trace, r);
            partial_trace ^= c;
        }
        if ((field.square(w) ^ w) == c) {
            return group.point(x.integer(), field.multiply(w, x).integer());
        }
    }
}

Element random_point(const Group& group, Draws& draws) {
    if (group.is_binary) {
        return random_binary_point(group, draws);
    }
    for (;;) {
        const Integer x = draws.below(group.p);
        Polynomial value = group.f;
        divide(value, {group.p - x, 1}, group.p);
        if (const std::optional<Integer> y = value.empty() ? std::nullopt : sqrt_mod(value[0], group.p)) {
            return group.point(x, *y);
        }
    }
}

/// The whole group's size, less its small cofactor, if that leaves a prime of so many bits.
std::optional<Integer> prime_part(const Integer& size, size_t bits) {
    for (unsigned cofactor = 1; cofactor <= max_cofactor; ++cofactor) {
        if (Integer rest = size / cofactor;
            rest * cofactor == size && bit_length(rest) == bits && is_probable_prime(rest)) {
            return rest;
        }
    }
    return std::nullopt;
}

/// A multiple of an element's order in the interval of Hasse and Weil is the group's size, if a prime of that
/// order is too large to have another multiple there.
std::optional<Subgroup> count_points(const Group& group, size_t bits, Draws& draws, const Walk& walk) {
    const Integer q = group.field_size();
    const Integer spread = sqrt(4 * q) + 1;
    const Integer low = power(q + 1 - spread, group.genus());
    const Integer width = power(q + 1 + spread, group.genus()) - low;
    const Element element = random_generator(group, 1, draws);
    if (group.multiply(Integer(232'792'560) * 232'792'560, element).is_zero()) {  // Too small to walk in.
        return std::nullopt;
    }
    const Search search = {group, element, group.multiply(-low, element), width, true};
    uint64_t steps = 0;
    const Integer offset = (width <= widest_table ? baby_giant(search, steps) : walk(search)).value_or(-1);
    const std::optional<Integer> prime =
        offset >= 0 && offset < width ? prime_part(low + offset, bits) : std::nullopt;
    if (!prime || *prime <= width) {
        return std::nullopt;
    }
    const Integer cofactor = (low + offset) / *prime;
    const Element generator = group.multiply(cofactor, element);
    return generator.is_zero() ? std::nullopt : std::optional(Subgroup{group, generator, *prime, cofactor});
}

std::optional<Subgroup> try_random_curve(size_t genus, size_t bits, Draws& draws, const Walk& walk) {
    const Integer least = genus == 1 ? power_of_two(bits - 1) : sqrt(power_of_two(bits - 1));
    Group group = {least + draws.below(3 * least / genus / genus), Polynomial(2 * genus + 2)};
    if (!is_probable_prime(group.p)) {
        return std::nullopt;
    }
    std::generate_n(group.f.begin(), 2 * genus, [&] { return draws.below(group.p); });
    group.f.back() = 1;
    return is_singular(group) ? std::nullopt : count_points(group, bits, draws, walk);
}

/// The traces of the powers of Frobenius follow its equation.
Integer koblitz_size(size_t degree, int a) {
    std::array<Integer, 2> traces = {2, 2 * a - 1};
    for (size_t i = 0; i < degree; ++i) {
        traces = {traces[1], (2 * a - 1) * traces[1] - 2 * traces[0]};
    }
    return power_of_two(degree) + 1 - traces[0];
}

/// The integers with an m-th root of unity adjoined, for m of 4, 6, 8 or 10. Coefficients are reduced modulo
/// a power of two that is larger than any norm.
class Cyclotomic {
public:
    Cyclotomic(size_t m, size_t bits) : m_(m), modulus_(power_of_two(bits + 64)), minimal_(m < 8 ? 3 : 5) {
        for (size_t i = 0; i < minimal_.size(); ++i) {
            minimal_[i] = m % 4 != 0 ? (i % 2 == 0 ? 1 : -1) : (i % degree() == 0 ? 1 : 0);
        }
    }

    [[nodiscard]] size_t degree() const { return minimal_.size() - 1; }

    /// a + b c.
    [[nodiscard]] Polynomial fused(const Polynomial& a, const Polynomial& b, const Polynomial& c) const {
        Polynomial result = add_product(a, b, c, modulus_);
        divide(result, minimal_, modulus_);
        return result;
    }

    /// With the root replaced by its k-th power. It is not reduced.
    [[nodiscard]] Polynomial conjugate(const Polynomial& a, size_t k) const {
        Polynomial result(m_);
        for (size_t i = 0; i < a.size(); ++i) {
            result[i * k % m_] = a[i];
        }
        return result;
    }

    [[nodiscard]] Integer norm(const Polynomial& a) const {
        Polynomial product = a;
        for (size_t k = 2; k < m_; ++k) {
            product = std::gcd(k, m_) == 1 ? fused({}, product, conjugate(a, k)) : product;
        }
        return product.empty() ? 0 : product[0];
    }

private:
    size_t m_;
    Integer modulus_;
    Polynomial minimal_;
};

/// Tries y^2 = x^d + c, or y^2 = x^d + c x, until one is the twist with that size.
std::optional<Subgroup> find_twist(const Integer& p, size_t m, const Integer& size, const Integer& prime,
                                   Draws& draws) {
    Group group = {p, Polynomial(m < 8 ? 4 : 6)};
    group.f.back() = 1;
    for (size_t attempt = 0; attempt < 10 * m; ++attempt) {
        group.f[m % 4 == 0 ? 1 : 0] = 1 + draws.below(p - 1);
        const Element generator = group.multiply(size / prime, random_generator(group, 1, draws));
        if (!generator.is_zero() && group.multiply(prime, generator).is_zero()) {
            return Subgroup{group, generator, prime, size / prime};
        }
    }
    return std::nullopt;
}

/// If p is the norm of alpha, Frobenius is a root of unity times alpha, or in genus 2 times the product of
/// two of its conjugates. The group's size is the norm of 1 less that.
std::optional<Subgroup> try_special_curve(size_t m, size_t bits, Draws& draws) {
    const Cyclotomic ring(m, bits);
    const Integer reach = power_of_two(bits / (m < 8 ? 2 : 8) + 1);
    Polynomial frobenius(ring.degree());
    std::ranges::generate(frobenius, [&] { return Integer(draws.below(2 * reach) - reach); });
    const Integer p = ring.norm(frobenius);
    if (const size_t size = bit_length(power(p, ring.degree() / 2));
        size < bits || size > bits + 2 || p < 100 || !is_probable_prime(p)) {
        return std::nullopt;
    }
    frobenius = m < 8 ? frobenius : ring.fused({}, frobenius, ring.conjugate(frobenius, 3));
    for (size_t twist = 0; twist < m; ++twist, frobenius = ring.fused({}, frobenius, {0, 1})) {
        const Integer size = ring.norm(ring.fused({1}, frobenius, {-1}));
        if (const std::optional<Integer> prime = prime_part(size, bits)) {
            return find_twist(p, m, size, *prime, draws);
        }
    }
    return std::nullopt;
}

void check_shape(size_t genus, size_t m, size_t bits, std::string_view for_more) {
    if (m != 2 && m != 4 * genus && m != 4 * genus + 2) {
        fail(Fault::bad_input, "a curve of genus {} has 2, {} or {} automorphisms", genus, 4 * genus,
             4 * genus + 2);
    }
    const size_t most = m != 2 ? 512 : (genus == 1 ? 80 : 64);
    if (bits < min_bits || bits > most) {
        fail(Fault::bad_input, "such a group can have from {} to {} bits{}", min_bits, most,
             genus == 1 && m == 2 ? fmt::format("; for more, try: {}", for_more) : "");
    }
}

}  // namespace

Element random_generator(const Group& group, const Integer& cofactor, Draws& draws) {
    Element element;
    while (element.is_zero()) {
        for (size_t i = 0; i < group.genus(); ++i) {
            element = group.add(element, random_point(group, draws));
        }
        element = group.multiply(cofactor, element);
    }
    return element;
}

Subgroup random_subgroup(size_t genus, size_t automorphisms, size_t bits, Draws& draws, const Walk& walk) {
    check_shape(genus, automorphisms, bits, "curvegen --bits N | ecdlp-rho make");
    for (;;) {
        if (std::optional<Subgroup> made = automorphisms == 2
                                               ? try_random_curve(genus, bits, draws, walk)
                                               : try_special_curve(automorphisms, bits, draws)) {
            return std::move(*made);
        }
    }
}

Subgroup random_binary_subgroup(size_t bits, Draws& draws, const Walk& walk) {
    check_shape(1, 2, bits, "ecdlp-rho make --koblitz N");
    const Integer p = sparse_irreducible(bits + 1);
    for (;;) {
        const Integer a = draws.below(power_of_two(bits + 1));
        const Group group = Group::binary(p, a, 1 + draws.below(power_of_two(bits + 1) - 1));
        if (std::optional<Subgroup> made = count_points(group, bits, draws, walk)) {
            return std::move(*made);
        }
    }
}

Subgroup koblitz_subgroup(size_t degree, Draws& draws) {
    Subgroup best = {};
    for (const int a : {0, 1}) {
        const Integer size = koblitz_size(degree, a);
        const auto [prime, exponent] = *factor_order(size).rbegin();
        if (prime > best.order && exponent == 1) {
            best = {Group::binary(sparse_irreducible(degree), a, 1), {}, prime, size / prime};
        }
    }
    if (best.order == 0) {
        fail(Fault::bad_input, "on both Koblitz curves of degree {}, the order has its largest prime twice",
             degree);
    }
    best.generator = random_generator(best.group, *best.cofactor, draws);
    return best;
}

}  // namespace lanewise::dlp
