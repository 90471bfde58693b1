#include "analysis/dlp/symmetry.hpp"

#include <algorithm>

namespace lanewise::dlp {
namespace {

using namespace arith;

/// f(x + shift).
Polynomial shifted(const Polynomial& f, const Integer& shift, const Integer& p) {
    Polynomial result;
    for (size_t i = f.size(); i-- > 0;) {
        result = add_product({f[i]}, result, {shift, 1}, p);
    }
    return result;
}

/// For an order that is an odd prime or a power of two, and divides p - 1.
Integer root_of_unity(size_t order, const Integer& p) {
    for (Integer base = 2;; ++base) {
        Integer root = power_mod(base, (p - 1) / order, p);
        if (power_mod(root, order % 2 == 0 ? order / 2 : 1, p) != 1) {
            return root;
        }
    }
}

/// The order of the map on y^2 = x^d + b, or on y^2 = x^d + a x; or else 1.
size_t order_by_shape(const Polynomial& f) {
    const size_t degree = f.size() - 1;
    if (std::ranges::count(f, 0) + 2 != std::ssize(f)) {
        return 1;
    }
    return f[0] != 0 ? degree : 2 * (degree - 1);
}

/// Frobenius is a root of s^2 + s + 2, or with a = 1, of s^2 - s + 2. Orbits are shorter than 2m if m is
/// even, or if the subgroup lies over a smaller field.
Rotation find_frobenius(const Search& search) {
    const auto& [group, base, target, n, is_interval, is_sure] = search;
    const std::optional<Integer> root = sqrt_mod(n - 7, n);
    if (!group.is_koblitz() || group.degree() % 2 == 0 || !root) {
        return {};
    }
    for (const int sign : {1, -1}) {
        const Integer s = divide_mod(2 * group.f[2] - 1 + sign * *root, 2, n);
        size_t order = 1;
        for (Integer power = s; power != 1 && order <= group.degree(); power = power * s % n) {
            ++order;
        }
        if (order == group.degree() && group.multiply(s, base) == group.frobenius(base)) {
            return {.rotations = order, .eigenvalue = s};
        }
    }
    return {};
}

}  // namespace

Search centred(Search search) {
    const Integer& p = search.group.p;
    Polynomial& f = search.group.f;
    if (const size_t degree = f.size() - 1; f[degree - 1] != 0 && !search.group.is_binary) {
        const Integer shift = divide_mod(-f[degree - 1], degree, p);
        for (Polynomial* part : {&f, &search.base.u, &search.base.v, &search.target.u, &search.target.v}) {
            *part = shifted(*part, shift, p);
        }
    }
    return search;
}

Element Rotation::apply(Element element, const Group& group) const {
    if (group.is_binary) {
        return group.frobenius(element, rotations == 1 ? 0 : 1);
    }
    const Integer& p = group.p;
    auto& [u, v] = element;
    for (size_t i = 0; i + 1 < u.size(); ++i) {
        u[i] = u[i] * xi_powers[(u.size() - 1 - i) % rotations] % p;
    }
    for (size_t i = 0; i < v.size(); ++i) {
        v[i] = v[i] * eta * xi_powers[(rotations - i) % rotations] % p;
    }
    return element;
}

Rotation find_rotation(const Search& search) {
    if (search.group.is_binary) {
        return search.is_interval ? Rotation{} : find_frobenius(search);
    }
    const Integer& p = search.group.p;
    const size_t order = order_by_shape(search.group.f);
    if (search.is_interval || order == 1 || residue(p, order) != 1 || residue(search.size, order) != 1) {
        return {};
    }
    const Integer root = root_of_unity(order, p);
    const bool is_odd = order % 2 != 0;
    Rotation rotation = {.rotations = is_odd ? order : order / 2, .eta = is_odd ? Integer(1) : root};
    while (rotation.xi_powers.size() < rotation.rotations) {
        rotation.xi_powers.emplace_back(rotation.xi_powers.back() * root * rotation.eta % p);
    }
    const Element image = rotation.apply(search.base, search.group);
    const Integer unity = root_of_unity(order, search.size);
    for (size_t i = 1; i < order; ++i) {
        rotation.eigenvalue = rotation.eigenvalue * unity % search.size;
        if (search.group.multiply(rotation.eigenvalue, search.base) == image) {
            return rotation;
        }
    }
    return {};
}

}  // namespace lanewise::dlp
