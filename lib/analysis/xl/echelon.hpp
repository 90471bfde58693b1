// Gauss-Jordan elimination, with nearly all of its work in products.
#pragma once

#include <functional>

#include "analysis/xl/matrix.hpp"

namespace lanewise::xl {

/// The reduced echelon form, without its rows of zeros.
struct Echelon {
    Matrix rows;
    Indices pivots;  ///< They ascend.
};

/// It reads no more rows once it has found `enough` pivots. `pulse` is told how many it has.
[[nodiscard]] Echelon echelon_form(const Field& field, Matrix a, size_t enough = SIZE_MAX,
                                   unsigned threads = 1, const std::function<void(size_t)>& pulse = {});

/// The columns that have no pivot.
[[nodiscard]] Indices free_columns(const Echelon& form);

/// A row for each of those, which has 1 there and 0 in the others.
[[nodiscard]] Matrix null_space(const Field& field, const Echelon& form);

}  // namespace lanewise::xl
