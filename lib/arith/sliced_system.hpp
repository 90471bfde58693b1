// Small linear systems over a binary field, one in each bit lane. Constant-time.
#pragma once

#include "arith/sliced_field.hpp"

namespace lanewise::arith {

/// Gauss-Jordan elimination of a matrix that is given by its columns. Returns the lanes in which the first
/// Rows columns are independent. There, each later column is replaced by its coordinates in them.
template <class L, class F, size_t Rows, size_t Columns>
typename L::Vec solve(Sliced<L, F> (&columns)[Columns][Rows]) {
    auto regular = ~typename L::Vec{};
    for (size_t k = 0; k < Rows; ++k) {
        Sliced<L, F>& pivot = columns[k][k];
        for (size_t row = k + 1; row < Rows; ++row) {
            const auto repair = pivot.zeros();
            for (size_t j = k; j < Columns; ++j) {
                columns[j][k].select(repair, columns[j][k] + columns[j][row], columns[j][k]);
            }
        }
        regular &= ~pivot.zeros();
        pivot.invert();
        for (size_t j = k + 1; j < Columns; ++j) {
            columns[j][k].set_product(columns[j][k], pivot);
            for (size_t row = 0; row < Rows; ++row) {
                if (row != k) {
                    columns[j][row].add_product(columns[k][row], columns[j][k]);
                }
            }
        }
    }
    return regular;
}

}  // namespace lanewise::arith
