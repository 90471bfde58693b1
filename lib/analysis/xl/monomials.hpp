// Monomials in graded reverse lexicographic order. Rank 0 is the largest, and 1 has the last rank.
#pragma once

#include <functional>

#include "analysis/xl/matrix.hpp"

namespace lanewise::xl {

/// Its variables in order, each as often as its exponent says.
using Monomial = std::vector<uint16_t>;

/// Those of at most that degree. Boolean ones have no squares.
[[nodiscard]] double count_monomials(bool is_boolean, size_t variables, size_t degree);

class Monomials {
public:
    Monomials(bool is_boolean, size_t variables, size_t degree);

    [[nodiscard]] size_t count() const { return first_rank_[0] + 1; }

    /// Visits those of at most that degree, from the smallest up.
    void ascend(size_t degree, const std::function<void(const Monomial&)>& visit) const;

    /// The ranks of u times each monomial of degree at most 2, from the largest down.
    void rank_products(const Monomial& u, Indices& ranks) const;

private:
    void ascend(Monomial& u, size_t places, size_t limit,
                const std::function<void(const Monomial&)>& visit) const;
    void multiply(Monomial& out, const Monomial& u, size_t variable) const;
    [[nodiscard]] uint32_t rank(const Monomial& u) const;

    bool is_boolean_;
    size_t variables_;
    std::vector<Indices> below_;  ///< [d][v] monomials of degree d have only the variables before v.
    Indices first_rank_;          ///< Of each degree.
};

}  // namespace lanewise::xl
