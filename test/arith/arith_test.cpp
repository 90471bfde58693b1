// The templates on the portable lanes. crypto/mcbits_test.cpp reaches them on every back end.
#include "arith/additive_fft.hpp"
#include "arith/binary_field.hpp"
#include "arith/sorting_network.hpp"
#include "support/reference.hpp"
#include "support/testing.hpp"

namespace lanewise::test::arith_test {
namespace {

using L = arith::PortableLanes;
using F = arith::BinaryField<12, 0b1001>;
using Fft = arith::AdditiveFft<L, F>;
using reference::Elements;

template <class Field>
void check_field() {
    const reference::Field plain(Field::m);
    Rng rng(1);
    for (uint16_t a = 0; a < Field::size; ++a) {
        for (const size_t value : {rng.below(Field::size), Field::size - 1}) {
            const auto b = static_cast<uint16_t>(value);
            REQUIRE(Field::multiply(a, b) == plain.multiply(a, b));
        }
        REQUIRE(plain.multiply(a, Field::inverse(a)) == (a == 0 ? 0 : 1));
    }
}

Elements random_elements(Rng& rng, size_t count) {
    Elements elements(count);
    std::ranges::generate(elements, [&] { return static_cast<uint16_t>(rng.below(F::size)); });
    return elements;
}

/// The field element at an index of split form 0.
uint16_t point_at(size_t index) {
    return reference::Field(F::m).reverse(2 * (index % (F::size / 2)) + index / (F::size / 2));
}

}  // namespace

TEST_CASE("field arithmetic agrees with shift-and-add on every element", "[arith]") {
    check_field<arith::BinaryField<11, 0b101>>();
    check_field<F>();
    check_field<arith::BinaryField<13, 0b11011>>();
    check_field<arith::BinaryField<14, 0b100001>>();
}

TEST_CASE("the additive FFT agrees with Horner's rule at every size", "[arith]") {
    const reference::Field field(F::m);
    Rng rng(2);
    for (size_t levels = 1; levels <= Fft::max_levels; ++levels) {
        Elements polynomial = random_elements(rng, pow2(levels));
        Fft::Block coefficients{};
        coefficients.slice(polynomial.data(), polynomial.size());
        std::vector<Fft::Block> blocks(2 * Fft::half_blocks);
        Fft::evaluate(blocks.data(), coefficients, levels);
        Fft::add_frobenius(blocks.data(), levels);
        polynomial.push_back(1);

        Elements values(F::size);
        for (size_t i = 0; i < blocks.size(); ++i) {
            blocks[i].unslice(&values[i * L::bits], L::bits);
        }
        for (size_t i = 0; i < F::size; ++i) {
            REQUIRE(values[i] == field.evaluate(polynomial, point_at(i)));
        }
    }
}

TEST_CASE("the transposed FFT gives the power sums at every size", "[arith]") {
    const reference::Field field(F::m);
    Rng rng(3);
    const Elements values = random_elements(rng, F::size);
    Elements wanted(256);
    for (size_t i = 0; i < F::size; ++i) {
        uint16_t term = values[i];
        for (uint16_t& sum : wanted) {
            sum ^= std::exchange(term, field.multiply(term, point_at(i)));
        }
    }
    for (size_t levels = 1; levels <= Fft::max_levels; ++levels) {
        std::vector<Fft::Block> blocks(2 * Fft::half_blocks);
        for (size_t i = 0; i < blocks.size(); ++i) {
            blocks[i].slice(&values[i * L::bits], L::bits);
        }
        Fft::Block sums{};
        Fft::power_sums(sums, blocks.data(), levels);
        Elements got(256);
        sums.unslice(got.data(), got.size());
        CHECK(std::ranges::equal(std::span(got).first(pow2(levels)), std::span(wanted).first(pow2(levels))));
    }
}

TEST_CASE("the sorting network sorts each interleaved list", "[arith]") {
    using Network = arith::SortingNetwork<L, L::U32>;
    Rng rng(4);
    for (size_t log_rows = 1; log_rows <= 8; ++log_rows) {
        for (size_t log_lists = 0; log_lists < log_rows + 3; ++log_lists) {
            std::array<L::U32, 256> rows{};
            const auto lists = [&] {
                std::vector<std::vector<uint32_t>> result(pow2(log_lists));
                for (size_t lane = 0; lane < Network::lanes; ++lane) {
                    for (size_t row = 0; row < pow2(log_rows); ++row) {
                        result[(row * Network::lanes + lane) % result.size()].push_back(+rows[row][lane]);
                    }
                }
                return result;
            };
            for (size_t i = 0; i < Network::lanes << log_rows; ++i) {
                rows[i / Network::lanes][i % Network::lanes] =
                    static_cast<uint32_t>(rng() >> (33 + rng.below(31)));
            }
            auto wanted = lists();
            std::ranges::for_each(wanted, std::ranges::sort);
            Network::sort(rows.data(), log_rows, log_lists);
            REQUIRE(lists() == wanted);
        }
    }
}

}  // namespace lanewise::test::arith_test
