#include "analysis/xl/matrix.hpp"

#include <algorithm>

#include "analysis/xl/tasks.hpp"
#include "base/dispatch.hpp"

namespace lanewise::xl {
namespace {

const Multiplier& multiplier_for(const Field& field) {
    const Kernels& k = dispatch<Kernels>();
    return field.order == 2 ? k.gf2 : field.order == 16 ? k.gf16 : field.order == 31 ? k.gf31 : k.gf256;
}

}  // namespace

Matrix Matrix::part(size_t first_row, size_t rows, size_t first_column, size_t columns) const {
    Matrix result(rows, columns);
    for (size_t r = 0; r < rows; ++r) {
        std::copy_n((*this)[first_row + r] + first_column, columns, result[r]);
    }
    return result;
}

Matrix Matrix::transposed() const {
    Matrix result(columns_, rows_);
    for (size_t r = 0; r < rows_; ++r) {
        for (size_t c = 0; c < columns_; ++c) {
            result[c][r] = (*this)[r][c];
        }
    }
    return result;
}

Factors::Factors(const Field& field) : field_(&field), multiplier_(&multiplier_for(field)) {}

void Factors::assign(Rows<const uint8_t> a, size_t rows, size_t columns) {
    const Multiplier& m = *multiplier_;
    const size_t steps = ceil_div(columns, m.depth);
    if (const size_t size = ceil_div(rows, m.height) * steps * m.block_bytes; size > blocks_.size()) {
        blocks_ = Buffer(size);
    }
    rows_ = rows;
    columns_ = columns;
    work_bytes_ = steps * m.work_bytes;
    m.prepare(*field_, blocks_.data(), a, rows, columns);
}

void Factors::multiply(const Product& product, size_t rows) const {
    thread_local Buffer work;
    if (work.size() < work_bytes_) {
        work = Buffer(2 * work_bytes_);
    }
    multiplier_->multiply(product, blocks_.data(), rows, columns_, work.data());
}

void Factors::multiply_on(unsigned threads, const Product& product) const {
    // Less than this would not pay for moving the factors to another core.
    constexpr size_t least_share = size_t{1} << 21;
    const size_t shares =
        std::clamp<size_t>(product.width * (rows_ + 8) * (columns_ + 8) / least_share, 1, threads);
    const size_t share = round_up(ceil_div(product.width, shares), strip);
    run_tasks(threads, shares, [&](size_t task) {
        const size_t offset = std::min(task * share, product.width);
        Product part = product;
        part.width = std::min(share, product.width - offset);
        part.out.base += offset;
        part.in.base += offset;
        part.addend.base += part.addend.base != nullptr ? offset : 0;
        multiply(part);
    });
}

}  // namespace lanewise::xl
