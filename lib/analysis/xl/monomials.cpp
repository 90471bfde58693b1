#include "analysis/xl/monomials.hpp"

#include <algorithm>
#include <cmath>

namespace lanewise::xl {

double count_monomials(bool is_boolean, size_t variables, size_t degree) {
    const auto n = static_cast<double>(variables);
    double sum = 1;
    double term = 1;
    for (size_t i = 0; i < degree; ++i) {
        const auto d = static_cast<double>(i);
        term = term * std::max(is_boolean ? n - d : n + d, 0.0) / (d + 1);
        sum += term;
    }
    return sum;
}

Monomials::Monomials(bool is_boolean, size_t variables, size_t degree)
    : is_boolean_(is_boolean),
      variables_(variables),
      below_(degree + 1, Indices(variables + 1)),
      first_rank_(degree + 1) {
    std::ranges::fill(below_[0], 1);
    for (size_t d = 1; d <= degree; ++d) {
        for (size_t v = 1; v <= variables; ++v) {
            below_[d][v] = below_[d][v - 1] + below_[d - 1][is_boolean ? v - 1 : v];
        }
    }
    for (size_t d = degree; d > 0; --d) {
        first_rank_[d - 1] = first_rank_[d] + below_[d][variables];
    }
}

void Monomials::ascend(size_t degree, const std::function<void(const Monomial&)>& visit) const {
    for (Monomial u; u.size() <= degree; u.push_back(0)) {
        ascend(u, u.size(), variables_, visit);
    }
}

/// Its first places take the variables below the limit.
void Monomials::ascend(Monomial& u, size_t places, size_t limit,
                       const std::function<void(const Monomial&)>& visit) const {
    if (places == 0) {
        visit(u);
        return;
    }
    for (size_t v = limit; v-- > 0;) {
        u[places - 1] = static_cast<uint16_t>(v);
        ascend(u, places - 1, is_boolean_ ? v : v + 1, visit);
    }
}

void Monomials::rank_products(const Monomial& u, Indices& ranks) const {
    ranks.clear();
    Monomial once;
    Monomial twice;
    for (size_t j = 0; j <= variables_; ++j) {
        multiply(once, u, j);
        for (size_t i = 0; i < j || (i == j && (!is_boolean_ || j == variables_)); ++i) {
            multiply(twice, once, i);
            ranks.push_back(rank(twice));
        }
    }
}

/// The variable after the last is 1.
void Monomials::multiply(Monomial& out, const Monomial& u, size_t variable) const {
    out = u;
    const auto place = std::ranges::lower_bound(out, variable);
    const bool is_absorbed = is_boolean_ && place != out.end() && *place == variable;
    if (variable < variables_ && !is_absorbed) {
        out.insert(place, static_cast<uint16_t>(variable));
    }
}

uint32_t Monomials::rank(const Monomial& u) const {
    uint32_t sum = first_rank_[u.size()];
    for (size_t i = 0; i < u.size(); ++i) {
        sum += below_[i + 1][u[i]];
    }
    return sum;
}

}  // namespace lanewise::xl
