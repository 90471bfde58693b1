#include "analysis/xl/toom.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/xl/echelon.hpp"
#include "analysis/xl/tasks.hpp"

namespace lanewise::xl {
namespace {

/// Into how many pieces each level cuts the polynomials. That takes twice as many points, less one.
std::vector<size_t> cuts_for(const Field& field, size_t length) {
    const size_t most = std::min<size_t>(field.order / 2 + 1, 16);
    size_t levels = 0;
    for (size_t reach = 1; reach < length; reach *= most) {
        ++levels;
    }
    std::vector<size_t> cuts(levels);
    for (size_t& pieces : cuts) {
        for (pieces = 2; std::pow(pieces, levels) < static_cast<double>(length) && pieces < most;) {
            ++pieces;
        }
        length = ceil_div(length, pieces);
        --levels;
    }
    return cuts;
}

/// The last point is infinity.
Matrix vandermonde(const Field& field, size_t points, size_t terms, size_t spare_columns) {
    Matrix powers(points, terms + spare_columns);
    for (size_t x = 0; x + 1 < points; ++x) {
        powers[x][0] = 1;
        for (size_t k = 1; k < terms; ++k) {
            powers[x][k] = field.times(powers[x][k - 1], static_cast<uint8_t>(x));
        }
    }
    powers[points - 1][terms - 1] = 1;
    return powers;
}

class Toom {
public:
    Toom(const Field& field, const Series& a, const Series& b, size_t least_length)
        : field_(field), rows_(a.rows), depth_(a.columns), columns_(b.columns) {
        for (const size_t pieces : cuts_for(field, least_length)) {
            const size_t points = 2 * pieces - 1;
            Matrix both = vandermonde(field, points, points, points);
            for (size_t x = 0; x < points; ++x) {
                both[x][points + x] = 1;
            }
            const Matrix inverse = echelon_form(field, std::move(both)).rows.part(0, points, points, points);
            levels_.push_back({pieces, {field, vandermonde(field, points, pieces, 0)}, {field, inverse}});
            length *= pieces;
        }
    }

    size_t length = 1;  ///< Of both factors.

    /// The product has zeros at first.
    void multiply(uint8_t* out, const uint8_t* a, const uint8_t* b, size_t size, size_t level,
                  unsigned threads) const {
        if (level == levels_.size()) {
            Factors factors(field_);
            factors.assign({a, depth_}, rows_, depth_);
            factors.multiply_on(threads, {{out, columns_}, {b, columns_}, columns_});
            return;
        }
        const auto& [pieces, evaluation, interpolation] = levels_[level];
        const size_t piece = size / pieces;
        const size_t points = 2 * pieces - 1;
        const size_t term = rows_ * columns_;
        Matrix left(points, piece * rows_ * depth_);
        Matrix right(points, piece * depth_ * columns_);
        evaluation.multiply_on(threads, {left.view(), {a, left.stride()}, left.stride()});
        evaluation.multiply_on(threads, {right.view(), {b, right.stride()}, right.stride()});

        Matrix products(points, (2 * piece - 1) * term);
        run_tasks(threads, points,
                  [&](size_t x) { multiply(products[x], left[x], right[x], piece, level + 1, 1); });

        const Rows<uint8_t> upper = {out + piece * term, piece * term};
        interpolation.multiply_on(threads, {{out, piece * term}, products.view(), piece * term});
        interpolation.multiply_on(threads,
                                  {upper, products.view(nullptr, piece * term), (piece - 1) * term, upper});
    }

private:
    struct Level {
        size_t pieces;
        Factors evaluation;
        Factors interpolation;
    };

    const Field& field_;
    size_t rows_, depth_, columns_;
    std::vector<Level> levels_;
};

Series padded(const Series& a, size_t first, size_t length) {
    Series piece = {length, a.rows, a.columns};
    std::copy(a.term(first), a.term(std::min(first + length, a.length)), piece.term(0));
    return piece;
}

}  // namespace

/// b is taken in pieces of the length of a.
Series multiply(const Field& field, const Series& a, const Series& b, size_t first, size_t count,
                unsigned threads) {
    const Toom toom(field, a, b, a.length);
    const Series left = padded(a, 0, toom.length);
    Matrix one(1, 1);
    one[0][0] = 1;
    const Factors copy(field, one);

    Series result = {count, a.rows, b.columns};
    for (size_t start = first - std::min(first, a.length - 1); start < std::min(b.length, first + count);
         start += toom.length) {
        const Series product = {2 * toom.length - 1, a.rows, b.columns};
        toom.multiply(product.term(0), left.term(0), padded(b, start, toom.length).term(0), toom.length, 0,
                      threads);
        const size_t from = std::max(start, first);
        const size_t to = std::min(start + product.length, first + count);
        const Rows<uint8_t> sum = {result.term(from - first)};
        copy.multiply({sum, {product.term(from - start)}, (to - from) * result.term_bytes(), sum});
    }
    return result;
}

double toom_products(const Field& field, size_t length) {
    double products = 1;
    for (const size_t pieces : cuts_for(field, length)) {
        products *= static_cast<double>(2 * pieces - 1);
    }
    return products;
}

}  // namespace lanewise::xl
