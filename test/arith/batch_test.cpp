// The templates that hold a whole problem in each lane, on the portable lanes.
#include "arith/batch_fft.hpp"
#include "arith/binary_field.hpp"
#include "arith/sliced_system.hpp"
#include "arith/sorting_network.hpp"
#include "support/reference.hpp"
#include "support/testing.hpp"

namespace lanewise::test::batch_test {
namespace {

using L = arith::PortableLanes;
using Large = arith::BinaryField<20, 0b1001>;
using Block = arith::Sliced<L, Large>;

uint32_t shift_and_add(uint32_t a, uint32_t b) {
    uint32_t product = 0;
    for (size_t i = 20; i-- > 0;) {
        product = product << 1 ^ (product >> 19) * 0x100009 ^ (b >> i & 1) * a;
    }
    return product;
}

Block random_block(Rng& rng, size_t bound) {
    std::array<uint32_t, L::bits> values{};
    std::ranges::generate(values, [&] { return static_cast<uint32_t>(rng.below(bound)); });
    values[0] = static_cast<uint32_t>(bound - 1);
    Block block{};
    block.slice(values.data(), values.size());
    REQUIRE(block.at(77) == values[77]);
    return block;
}

}  // namespace

TEST_CASE("products in the field of 2^20 elements agree with shift-and-add", "[arith]") {
    Rng rng(1);
    const Block a = random_block(rng, Large::size);
    const Block b = random_block(rng, Large::size);
    Block product{};
    product.set_product(a, b);
    Block inverse = a;
    inverse.invert();
    for (size_t lane = 0; lane < L::bits; ++lane) {
        REQUIRE(product.at(lane) == shift_and_add(a.at(lane), b.at(lane)));
        REQUIRE(product.at(lane) == Large::multiply(a.at(lane), b.at(lane)));
        REQUIRE(shift_and_add(a.at(lane), inverse.at(lane)) == 1);
    }
}

TEST_CASE("a small system is solved exactly where its determinant is not zero", "[arith]") {
    // With entries this small, many pivots are zero, and many systems singular.
    Rng rng(2);
    Block given[4][3];
    Block solved[4][3];
    for (size_t i = 0; i < 12; ++i) {
        solved[i / 3][i % 3] = given[i / 3][i % 3] = random_block(rng, 3);
    }
    const L::Vec regular = arith::solve(solved);
    size_t singular = 0;
    for (size_t lane = 0; lane < L::bits; ++lane) {
        const auto entry = [&](size_t column, size_t row) { return given[column][row].at(lane); };
        uint32_t determinant = 0;
        std::array<size_t, 3> order = {0, 1, 2};
        do {
            determinant ^=
                shift_and_add(shift_and_add(entry(0, order[0]), entry(1, order[1])), entry(2, order[2]));
        } while (std::ranges::next_permutation(order).found);
        REQUIRE((regular[lane / 64] >> lane % 64 & 1) == (determinant != 0 ? 1U : 0U));
        singular += determinant == 0 ? 1 : 0;
        for (size_t row = 0; row < 3 && determinant != 0; ++row) {
            uint32_t sum = 0;
            for (size_t j = 0; j < 3; ++j) {
                sum ^= shift_and_add(entry(j, row), solved[3][j].at(lane));
            }
            REQUIRE(sum == entry(3, row));
        }
    }
    CHECK(singular > 20);
}

TEST_CASE("the batch FFT agrees with Horner's rule on each side of every change of plan", "[arith]") {
    using F = arith::BinaryField<11, 0b101>;
    using Fft = arith::BatchFft<L, F>;
    const reference::Field field(F::m);
    Rng rng(3);
    const auto fft = std::make_unique<Fft>();
    for (const size_t degree : {3U, 15U, 16U, 23U, 24U, 32U, 47U, 48U, 64U, 95U, 96U, 127U, 128U}) {
        reference::Elements polynomial(degree + 1);
        std::vector<Fft::Values> coefficients(129);
        std::vector<Fft::Values> values(128);
        for (size_t i = 0; i <= degree; ++i) {
            polynomial[i] = static_cast<uint16_t>(rng.below(F::size));
            coefficients[i] = {L::Vec{polynomial[i] & 0xffU}, L::Vec{uint64_t{polynomial[i]} >> 8}};
        }
        fft->prepare(degree);
        fft->change_basis(coefficients.data());
        std::vector<int> right(F::size);
        do {
            fft->evaluate(values.data(), coefficients.data());
            for (size_t i = 0, x = fft->first_point(); i < fft->block_size(); ++i, ++x) {
                right[x] += (values[i].low[0] | values[i].high[0] << 8) ==
                                    field.evaluate(polynomial, field.reverse(x))
                                ? 1
                                : 0;
            }
        } while (fft->next_block());
        INFO(degree);
        CHECK(std::ranges::count(right, 1) == F::size);
    }
}

TEST_CASE("keys of 64 bits are sorted with their values", "[arith]") {
    Rng rng(4);
    constexpr size_t rows = 64;
    std::vector<arith::Keyed<L>> entries(rows);
    std::vector<uint64_t> keys(rows * L::words);
    for (size_t i = 0; i < keys.size(); ++i) {
        // Many differ only in the top bits, or only in the lowest.
        keys[i] = i % 2 == 0 ? rng() : rng() << 62 | i;
        entries[i / L::words].key[i % L::words] = keys[i];
        entries[i / L::words].value[i % L::words] = ~keys[i];
    }
    arith::SortingNetwork<L, arith::Keyed<L>>::sort(entries.data(), ceil_log2(rows), 0);
    std::ranges::sort(keys);
    for (size_t i = 0; i < keys.size(); ++i) {
        REQUIRE(uint64_t{entries[i % rows].key[i / rows]} == keys[i]);
        REQUIRE(uint64_t{entries[i % rows].value[i / rows]} == ~keys[i]);
    }
}

}  // namespace lanewise::test::batch_test
