#include "arith/polynomial_roots.hpp"

#include <algorithm>
#include <utility>

namespace lanewise::arith {
namespace {

/// It has one coefficient to spare.
Polynomial square(const Polynomial& f) {
    Polynomial result(2 * f.size());
    for (size_t i = 0; i < f.size(); ++i) {
        const Integer twice = 2 * f[i];
        for (size_t j = 0; j <= i; ++j) {
            mpz_addmul(result[i + j].get_mpz_t(), (j < i ? twice : f[i]).get_mpz_t(), f[j].get_mpz_t());
        }
    }
    return result;
}

/// The monic gcd of f and (x + shift)^exponent - x^subtracted.
Polynomial common_part(Polynomial f, uint64_t shift, const Integer& exponent, size_t subtracted,
                       const Integer& p) {
    Polynomial g = {1};
    for (size_t bit = bit_length(exponent); bit-- > 0;) {
        g = square(g);
        for (size_t i = has_bit(exponent, bit) ? g.size() : 0; i-- > 0;) {
            g[i] = g[i] * shift + (i > 0 ? g[i - 1] : 0);
        }
        divide(g, f, p);
    }
    g.resize(std::max(g.size(), subtracted + 1));
    --g[subtracted];
    for (divide(g, f, p); !g.empty(); divide(g, f, p)) {
        g = std::exchange(f, monic(g, p));
    }
    return f;
}

/// For a product of distinct linear factors. Each shift parts the roots by whether they become squares.
void collect_roots(std::vector<Integer>& roots, Polynomial f, uint64_t shift, const Integer& p) {
    while (f.size() > 2) {
        const Polynomial part = common_part(f, shift++, (p - 1) / 2, 0, p);
        if (part.size() < f.size()) {
            collect_roots(roots, part, shift, p);
            f = divide(f, part, p);
        }
    }
    if (f.size() == 2) {
        roots.push_back(mod(-f[0], p));
    }
}

}  // namespace

std::vector<Integer> roots_mod(const Polynomial& f, const Integer& p) {
    Polynomial reduced;
    for (const Integer& coefficient : f) {
        reduced.push_back(mod(coefficient, p));
    }
    std::vector<Integer> roots;
    collect_roots(roots, common_part(reduced, 0, p, 1, p), 0, p);
    std::ranges::sort(roots);
    return roots;
}

}  // namespace lanewise::arith
