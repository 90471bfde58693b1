// The linear algebra of XL, against the schoolbook.
#include "analysis/xl/krylov.hpp"
#include "analysis/xl/solver.hpp"
#include "analysis/xl/toom.hpp"
#include "base/append.hpp"
#include "support/mq.hpp"

namespace lanewise::test::xl_algebra_test {
namespace {

using namespace xl;

Bytes entries_of(const Matrix& a) {
    Bytes all;
    for (size_t r = 0; r < a.rows(); ++r) {
        append(all, ByteView(a[r], a.stride()));
    }
    return all;
}

Matrix schoolbook(size_t order, const Matrix& a, const Matrix& b, Matrix sum) {
    for (size_t r = 0; r < a.rows(); ++r) {
        for (size_t k = 0; k < a.columns(); ++k) {
            std::transform(
                b[k], b[k] + b.columns(), sum[r], sum[r],
                [&, factor = a[r][k]](uint8_t x, uint8_t s) { return add_product(order, s, factor, x); });
        }
    }
    return sum;
}

/// By the kernels, once they have been checked.
Matrix times(const Field& field, const Matrix& a, const Matrix& b) {
    Matrix product(a.rows(), b.columns());
    Factors(field, a).multiply({product.view(), b.view(), b.stride()});
    return product;
}

TEST_CASE("products of scattered rows", "[xl][emulated]") {
    for (const size_t order : mq_orders) {
        const Field& field = field_of(order);
        Rng rng(order);
        for (const size_t rows : {1, 2, 3, 4, 5, 6, 7, 9, 11, 13, 16, 23, 31, 38, 47, 55, 70}) {
            const Matrix a = random_matrix(rng, order, rows, 1 + rng.below(rows == 9 ? 300 : 20));
            const Matrix b = random_matrix(rng, order, a.columns(), rows % 3 == 0 ? 192 : 64);
            const Matrix c = random_matrix(rng, order, rows, b.columns());
            const Matrix wanted = schoolbook(order, a, b, c.copy());
            const std::vector<uint16_t> shuffle = rng.permutation(b.rows());
            const Indices index(shuffle.begin(), shuffle.end());
            Matrix scattered(b.rows(), b.columns());
            for (size_t k = 0; k < b.rows(); ++k) {
                std::copy_n(b[k], b.columns(), scattered[index[k]]);
            }
            on_each_backend([&] {
                CAPTURE(order, rows, a.columns());
                Matrix sum = c.copy();
                const Factors factors(field, a);
                factors.multiply({sum.view(), scattered.view(index.data()), sum.stride(), sum.view()});
                REQUIRE(entries_of(sum) == entries_of(wanted));
                // a b - (a b + c), and that again.
                for (size_t round = 0; round < 2; ++round) {
                    factors.multiply({sum.view(), b.view(), sum.stride(), sum.view(), true});
                    REQUIRE((sum[0][0] == (round == 0 ? field.negative(c[0][0]) : wanted[0][0])));
                }
                REQUIRE(entries_of(sum) == entries_of(wanted));
            });
        }
    }
}

TEST_CASE("the largest sums modulo 31 do not overflow", "[xl]") {
    on_each_backend([] {
        for (const size_t depth : {70, 71, 73, 140, 1024, 1028, 5000, 80'000}) {
            Matrix a(1, depth);
            Matrix b(1, strip);
            std::fill_n(a[0], depth, 30);
            std::iota(b[0], b[0] + 31, 0);
            Matrix out(1, strip);
            Factors(field_of(31), a).multiply({out.view(), {b[0], 0}, strip});
            for (size_t x = 0; x < 31; ++x) {
                REQUIRE(out[0][x] == depth * 30 * x % 31);
            }
        }
    });
}

TEST_CASE("a matrix is its pivots' columns times its echelon form", "[xl][emulated]") {
    Rng rng(1);
    for (const size_t order : mq_orders) {
        const Field& field = field_of(order);
        for (const auto& [rows, rank, columns] :
             {std::array<size_t, 3>{40, 9, 30}, {150, 128, 200}, {300, 64, 64}, {130, 100, 1100}}) {
            // The first factor has full rank nearly always, and the second has steps of all widths.
            Matrix steps = random_matrix(rng, order, rank, columns);
            Indices pivots;
            for (size_t r = 0; r < rank; ++r) {
                pivots.push_back(static_cast<uint32_t>(r < 70 ? r : r + (r - 70) * (columns - rank) / rank));
                std::fill_n(steps[r], pivots[r], 0);
                steps[r][pivots[r]] = 1;
            }
            const Matrix a = times(field, random_matrix(rng, order, rows, rank), steps);
            const Echelon form = echelon_form(field, a.copy());
            REQUIRE(form.pivots == pivots);
            Matrix chosen(rows, rank);
            for (size_t r = 0; r < rows; ++r) {
                std::ranges::transform(pivots, chosen[r], [&](uint32_t column) { return a[r][column]; });
            }
            CHECK(entries_of(times(field, chosen, form.rows)) == entries_of(a));
            const Matrix space = null_space(field, form);
            CHECK(space.rows() == columns - rank);
            CHECK(std::ranges::none_of(entries_of(times(field, a, space.transposed())), std::identity()));
        }
    }
}

TEST_CASE("Toom and Cook's products of series", "[xl][emulated]") {
    Rng rng(2);
    for (const size_t order : mq_orders) {
        const Field& field = field_of(order);
        for (const size_t length : {1, 2, 9, 16, 19}) {
            const Series a = {length, 3, strip};
            const Series b = {2 * length + 3, strip, strip};
            for (const Series* series : {&a, &b}) {
                std::generate(series->term(0), series->term(series->length),
                              [&] { return rng.below(order); });
            }
            const Series wanted = {a.length + b.length, 3, strip};
            for (size_t i = 0; i < a.length; ++i) {
                Factors factors(field);
                factors.assign({a.term(i), strip}, 3, strip);
                for (size_t j = 0; j < b.length; ++j) {
                    const Rows<uint8_t> sum = {wanted.term(i + j), strip};
                    factors.multiply({sum, {b.term(j), strip}, strip, sum});
                }
            }
            for (const size_t first : {size_t{0}, length + 1}) {
                CAPTURE(order, length, first);
                const Series part = multiply(field, a, b, first, wanted.length - 1 - 2 * first, 2);
                REQUIRE(std::equal(part.term(0), part.term(part.length), wanted.term(first)));
            }
        }
    }
}

TEST_CASE("both generators find a kernel, and know if it is whole", "[xl]") {
    Rng rng(3);
    constexpr size_t size = 1100;
    for (const size_t order : mq_orders) {
        const Field& field = field_of(order);
        const Matrix left = random_matrix(rng, order, size, size - 3);
        const Matrix right = random_matrix(rng, order, size - 3, size);
        for (const size_t rank : {size - 3, size - 70}) {
            const Matrix b = times(field, left.part(0, size, 0, rank), right.part(0, rank, 0, size));
            const Factors factors(field, b);
            Sequence sequence = {2 * ceil_div(size, strip) + 4, strip, {{}}};
            Matrix vectors = random_matrix(rng, order, size, strip);
            for (size_t i = 0; i < sequence.length; ++i) {
                append(sequence.slices[0], ByteView(vectors[0], strip * strip));
                factors.multiply({vectors.view(), vectors.view(), strip});
            }
            const Matrix space = null_space(field, echelon_form(field, b.copy()));
            const Matrix seen = echelon_form(field, space.part(0, space.rows(), 0, strip)).rows;
            for (const Generator generator : {Generator::coppersmith, Generator::thome}) {
                CAPTURE(order, rank, generator);
                const Kernel kernel =
                    find_kernel(field, sequence, generator, solo(), 2, [](size_t /*steps*/) {});
                CHECK((kernel.reach == size) == (space.rows() < strip));
                CHECK((space.rows() > strip || entries_of(kernel.vectors) == entries_of(seen)));

                Sequence cut = sequence;
                cut.length -= 8;
                CHECK(find_kernel(field, cut, generator, solo(), 1, [](size_t /*steps*/) {}).reach < size);
            }
        }
    }
}

TEST_CASE("degrees and sizes are those of the literature", "[xl]") {
    for (const auto& [n, degree] :
         {std::pair(8, 4), {13, 4}, {14, 5}, {21, 5}, {22, 6}, {29, 6}, {30, 7}, {38, 7}}) {
        CHECK(working_degree(false, n, 2 * n) == degree);
    }
    for (const auto& [n, degree] : {std::pair(16, 4), {24, 4}, {26, 5}, {36, 5}, {38, 6}, {40, 6}}) {
        CHECK(working_degree(true, n, 2 * n) == degree);
    }
    CHECK(working_degree(true, 32, 32) == 7);
    CHECK(working_degree(false, 9, 10) == 11);
    CHECK(!working_degree(false, 9, 9));
    CHECK(Shape{false, 14, 16, 16, *working_degree(false, 14, 16)}.monomials(9) == 817'190);
    CHECK(Shape{false, 32, 64, 64, 7}.monomials(7) == 15'380'937);
    CHECK(Shape{false, 32, 64, 64, 7}.free_monomials() == 4'601'610);
}

TEST_CASE("a Macaulay matrix has the size that is foretold, and each stage reads only what is ready",
          "[xl]") {
    for (const bool is_boolean : {false, true}) {
        for (const size_t leaders : {0, 1, 5, 6, 13, 14}) {
            const Shape shape = {is_boolean, 8, 14, leaders, 5};
            const Macaulay m(shape);
            CHECK(static_cast<double>(m.free) == shape.free_monomials());
            CHECK(static_cast<double>(m.outputs.size()) == shape.rows());
            std::vector<bool> is_ready(m.strips);
            std::fill_n(is_ready.begin(), m.free, true);
            is_ready.back() = true;
            for (const auto& stage : m.stages) {
                std::vector<bool> next = is_ready;
                for (const auto& [first_row, rows, first_input] : stage) {
                    const auto ready = [&](uint32_t index) { return is_ready[index]; };
                    REQUIRE(std::ranges::all_of(std::span(m.inputs).subspan(first_input, m.weight), ready));
                    REQUIRE(std::ranges::all_of(std::span(m.subtrahends).subspan(first_row, rows), ready));
                    std::ranges::for_each(std::span(m.outputs).subspan(first_row, rows),
                                          [&](uint32_t index) { next[index] = true; });
                }
                is_ready = next;
            }
            CHECK(std::ranges::all_of(is_ready, std::identity()));
        }
    }
}

}  // namespace
}  // namespace lanewise::test::xl_algebra_test
