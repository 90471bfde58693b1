// Dense matrices, and their products through the kernels.
#pragma once

#include <vector>

#include "analysis/xl/kernels.hpp"
#include "base/buffer.hpp"
#include "lanewise/bytes.hpp"

namespace lanewise::xl {

using Indices = std::vector<uint32_t>;

/// Its rows are whole strips, with zeros after the last column.
class Matrix {
public:
    explicit Matrix(size_t rows = 0, size_t columns = 0)
        : rows_(rows), columns_(columns), stride_(round_up(columns, strip)), buffer_(rows * stride_) {}

    [[nodiscard]] size_t rows() const { return rows_; }
    [[nodiscard]] size_t columns() const { return columns_; }
    [[nodiscard]] size_t stride() const { return stride_; }

    [[nodiscard]] uint8_t* operator[](size_t row) { return buffer_.data() + row * stride_; }
    [[nodiscard]] const uint8_t* operator[](size_t row) const { return buffer_.data() + row * stride_; }

    /// All rows or some, from a column on.
    [[nodiscard]] Rows<uint8_t> view(const uint32_t* index = nullptr, size_t column = 0) {
        return {buffer_.data() + column, stride_, index};
    }

    [[nodiscard]] Rows<const uint8_t> view(const uint32_t* index = nullptr, size_t column = 0) const {
        return {buffer_.data() + column, stride_, index};
    }

    /// A copy of so many rows and columns.
    [[nodiscard]] Matrix part(size_t first_row, size_t rows, size_t first_column, size_t columns) const;

    [[nodiscard]] Matrix copy() const { return part(0, rows_, 0, columns_); }
    [[nodiscard]] Matrix transposed() const;

private:
    size_t rows_;
    size_t columns_;
    size_t stride_;
    Buffer buffer_;
};

/// The left side of products, in the form that the active back end multiplies by.
class Factors {
public:
    explicit Factors(const Field& field);
    Factors(const Field& field, const Matrix& a) : Factors(field) { assign(a.view(), a.rows(), a.columns()); }

    /// The rows have zeros up to a multiple of 8 columns. There is at least one column.
    void assign(Rows<const uint8_t> a, size_t rows, size_t columns);

    /// With only its first rows.
    void multiply(const Product& product, size_t rows) const;

    /// Threads share the width.
    void multiply_on(unsigned threads, const Product& product) const;

    void multiply(const Product& product) const { multiply(product, rows_); }

private:
    const Field* field_;
    const Multiplier* multiplier_;
    size_t rows_ = 0;
    size_t columns_ = 0;
    size_t work_bytes_ = 0;
    Buffer blocks_;
};

}  // namespace lanewise::xl
