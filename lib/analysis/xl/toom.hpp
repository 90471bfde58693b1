// Products of polynomials whose coefficients are matrices, by Toom and Cook's method on up to 31 points of
// the field itself. Evaluating and interpolating are products of matrices too, so one kernel does it all. The
// cost grows with the power 1.24 of the length, or 1.29 over GF(16), and 1.58 over GF(2).
#pragma once

#include "analysis/xl/matrix.hpp"

namespace lanewise::xl {

/// Its matrices follow each other from the constant one on. Their columns are whole strips.
struct Series {
    size_t length, rows, columns;
    Buffer entries = Buffer(length * rows * columns);

    [[nodiscard]] size_t term_bytes() const { return rows * columns; }
    [[nodiscard]] uint8_t* term(size_t k) const { return entries.data() + k * term_bytes(); }
};

/// So many coefficients of a b, from `first` on.
[[nodiscard]] Series multiply(const Field& field, const Series& a, const Series& b, size_t first,
                              size_t count, unsigned threads);

/// How many products of matrices it takes for two polynomials of that length.
[[nodiscard]] double toom_products(const Field& field, size_t length);

}  // namespace lanewise::xl
