#include "analysis/xl/system.hpp"

#include <algorithm>
#include <numeric>

namespace lanewise::xl {
namespace {

uint8_t add_products(const Field& field, uint8_t sum, const uint8_t* a, const uint8_t* b, size_t count) {
    for (size_t i = 0; i < count; ++i) {
        sum = field.plus(sum, field.times(a[i], b[i]));
    }
    return sum;
}

Point with_one(Point point) {
    point.push_back(1);
    return point;
}

}  // namespace

uint8_t System::value(size_t equation, const Point& point) const {
    const Point x = with_one(point);
    uint8_t sum = 0;
    for (size_t j = 0; j <= variables; ++j) {
        const uint8_t factor =
            add_products(*field, 0, polynomials[equation] + term_index(0, j), x.data(), j + 1);
        sum = field->plus(sum, field->times(factor, x[j]));
    }
    return sum;
}

bool System::holds_at(const Point& point) const {
    for (size_t e = 0; e < equations(); ++e) {
        if (value(e, point) != 0) {
            return false;
        }
    }
    return true;
}

System System::fixed(const Point& values) const {
    const size_t n = variables - values.size();
    const Point x = with_one(values);
    System result = {field, n, Matrix(equations(), term_count(n))};
    for (size_t e = 0; e < equations(); ++e) {
        std::copy_n(polynomials[e], term_index(0, n), result.polynomials[e]);
        uint8_t* const affine = result.polynomials[e] + term_index(0, n);
        for (size_t j = 0; j < x.size(); ++j) {
            const uint8_t* const terms = polynomials[e] + term_index(0, n + j);
            for (size_t i = 0; i < n; ++i) {
                affine[i] = field->plus(affine[i], field->times(x[j], terms[i]));
            }
            affine[n] = field->plus(affine[n],
                                    field->times(x[j], add_products(*field, 0, terms + n, x.data(), j + 1)));
        }
    }
    return result;
}

/// With each polynomial as a triangular matrix Q, the result is that of map Q map^T. The equations lie along
/// the rows of the products.
System System::substituted(const Matrix& map) const {
    const size_t size = map.rows();
    const Factors factors(*field, map);
    Matrix terms(term_count(variables) + 1, equations());
    for (size_t e = 0; e < equations(); ++e) {
        for (size_t t = 0; t < term_count(variables); ++t) {
            terms[t][e] = polynomials[e][t];
        }
    }
    const size_t width = terms.stride();
    Matrix half(variables + 1, size * width);
    Indices column(variables + 1, static_cast<uint32_t>(term_count(variables)));
    for (size_t j = 0; j <= variables; ++j) {
        std::iota(column.begin(), column.begin() + static_cast<std::ptrdiff_t>(j) + 1, term_index(0, j));
        factors.multiply({{half[j], width}, terms.view(column.data()), width});
    }
    factors.multiply({half.view(), half.view(), half.stride()});

    System result = {field, size - 1, Matrix(equations(), term_count(size - 1))};
    for (size_t e = 0; e < equations(); ++e) {
        for (size_t j = 0; j < size; ++j) {
            for (size_t i = 0; i <= j; ++i) {
                result.polynomials[e][term_index(i, j)] =
                    field->plus(half[j][i * width + e], i == j ? 0 : half[i][j * width + e]);
            }
        }
    }
    return result;
}

void drop_squares(System& system) {
    for (size_t e = 0; e < system.equations() && system.is_boolean(); ++e) {
        uint8_t* const terms = system.polynomials[e];
        for (size_t i = 0; i < system.variables; ++i) {
            terms[term_index(i, system.variables)] ^= std::exchange(terms[term_index(i, i)], 0);
        }
    }
}

Point image(const Field& field, const Matrix& map, const Point& point) {
    const Matrix columns = map.transposed();
    const Point x = with_one(point);
    Point result(columns.rows() - 1);
    for (size_t i = 0; i < result.size(); ++i) {
        result[i] = add_products(field, 0, columns[i], x.data(), x.size());
    }
    return result;
}

Matrix random_change(const Field& field, size_t variables, Random& random) {
    for (;;) {
        Matrix map(variables + 1, variables + 1);
        for (size_t i = 0; i < variables; ++i) {
            std::ranges::copy(random_point(field, variables, random), map[i]);
        }
        map[variables][variables] = 1;
        if (echelon_form(field, map.copy()).pivots.size() > variables) {
            return map;
        }
    }
}

Point random_point(const Field& field, size_t size, Random& random) {
    Point point(size);
    std::ranges::generate(point, [&] { return static_cast<uint8_t>(random() % field.order); });
    return point;
}

System planted_system(const Field& field, size_t equations, const Point& point, Random& random) {
    const size_t constant = term_count(point.size()) - 1;
    System system = {&field, point.size(), Matrix(equations, constant + 1)};
    for (size_t e = 0; e < equations; ++e) {
        std::ranges::copy(random_point(field, constant, random), system.polynomials[e]);
        system.polynomials[e][constant] = field.negative(system.value(e, point));
    }
    return system;
}

}  // namespace lanewise::xl
