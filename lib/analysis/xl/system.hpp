// Quadratic systems, and what makes smaller ones of them.
#pragma once

#include <random>

#include "analysis/xl/echelon.hpp"

namespace lanewise::xl {

using Point = Bytes;

/// The standard fixes its output, and so what a seed means. Its distributions it does not.
using Random = std::mt19937_64;

/// The place of x_i x_j in a polynomial, for i <= j. They count from 0, and x_n is 1. That is graded reverse
/// lexicographic order, from the largest monomial down.
[[nodiscard]] constexpr size_t term_index(size_t i, size_t j) {
    return j * (j + 1) / 2 + i;
}

[[nodiscard]] constexpr size_t term_count(size_t variables) {
    return term_index(0, variables + 1);
}

struct System {
    const Field* field;
    size_t variables;
    Matrix polynomials;  ///< One in each row.

    [[nodiscard]] size_t equations() const { return polynomials.rows(); }
    [[nodiscard]] bool is_boolean() const { return field->order == 2; }

    [[nodiscard]] uint8_t value(size_t equation, const Point& point) const;
    [[nodiscard]] bool holds_at(const Point& point) const;

    /// With values in the place of its last variables.
    [[nodiscard]] System fixed(const Point& values) const;

    /// With the old variables, and 1, as the new ones and 1 times the map.
    [[nodiscard]] System substituted(const Matrix& map) const;
};

/// Over GF(2), moves the squares to the linear terms.
void drop_squares(System& system);

/// The old variables that new ones stand for.
[[nodiscard]] Point image(const Field& field, const Matrix& map, const Point& point);

/// An invertible linear map.
[[nodiscard]] Matrix random_change(const Field& field, size_t variables, Random& random);

[[nodiscard]] Point random_point(const Field& field, size_t size, Random& random);

/// Uniform, but for the constants, which make it hold at the point.
[[nodiscard]] System planted_system(const Field& field, size_t equations, const Point& point, Random& random);

}  // namespace lanewise::xl
