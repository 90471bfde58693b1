// A sum of multiples of public points, by Straus's method on non-adjacent forms. Time depends on all of them.
#pragma once

#include <vector>

#include "crypto/curve25519/point.hpp"

namespace lanewise::curve25519 {

/// Scalars are below 2^253.
class Sum {
public:
    explicit Sum(size_t points);

    void add_base(const Number& scalar);

    /// Of up to 4000 points.
    void add(const Point& point, const Number& scalar, bool negative);

    [[nodiscard]] Point total_vartime(const Design& design) const;

private:
    /// For a table of that many odd multiples.
    void add_digits(const Number& scalar, size_t first_addend, size_t multiples, bool negative);

    std::vector<Quad> points_;
    std::vector<SumStep> digits_;
};

}  // namespace lanewise::curve25519
