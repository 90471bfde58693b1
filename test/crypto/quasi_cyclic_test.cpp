// The kernels for quasi-cyclic codes, against their definitions bit by bit.
#include "crypto/qcbits/sparse.hpp"
#include "support/testing.hpp"

namespace lanewise::test::quasi_cyclic_test {
namespace {

using namespace qcbits;
using Indices = std::vector<uint32_t>;

struct Size {
    Shape shape;
    InversionChain chain;

    consteval Size(size_t r, size_t order) : shape(r), chain(r, order) {}
};

/// Besides those in use: one with leaves of four blocks, and one whose last vector is nearly full.
constexpr std::array<Size, 6> sizes = {
    {{4801, 1200}, {7669, 7668}, {12323, 12322}, {16381, 16380}, {24659, 24658}, {40973, 40972}}};

/// A byte for each coefficient.
Bytes bits_of(const Shape& shape, const Element& a) {
    Bytes bits(64 * shape.padded_words());
    for (size_t i = 0; i < bits.size(); ++i) {
        bits[i] = a.words()[i / 64] >> i % 64 & 1;
    }
    REQUIRE(std::all_of(&bits[shape.r], bits.data() + bits.size(), std::logical_not()));
    bits.resize(shape.r);
    return bits;
}

/// At position j, the sum of bits[j + p] over the indices p.
Bytes correlate(const Bytes& bits, const Indices& indices) {
    const size_t r = bits.size();
    Bytes sums(r);
    for (const size_t p : indices) {
        const uint8_t* const from = bits.data();
        uint8_t* const to = sums.data();
        for (size_t j = 0; j < r; ++j) {
            to[j] = static_cast<uint8_t>(to[j] + from[j + p < r ? j + p : j + p - r]);
        }
    }
    return sums;
}

template <class Function>
Bytes each(Bytes values, Function function) {
    std::ranges::transform(values, values.begin(), function);
    return values;
}

Indices random_indices(size_t r, size_t count, Rng& rng) {
    Indices indices = {0, static_cast<uint32_t>(r - 1), 63, 64};
    while (indices.size() < count) {
        if (const auto index = static_cast<uint32_t>(rng.below(r)); std::ranges::count(indices, index) == 0) {
            indices.push_back(index);
        }
    }
    return indices;
}

Indices progression(size_t first, size_t step, size_t count) {
    Indices indices;
    while (indices.size() < count) {
        indices.push_back(static_cast<uint32_t>(first + step * indices.size()));
    }
    return indices;
}

void check_counts(const Shape& shape, const Element& s, const Indices& indices, uint64_t threshold) {
    const Bytes sums = correlate(bits_of(shape, s), indices);
    on_each_backend([&] {
        const Ring ring(shape);
        std::array lists = {IndexList(indices.size()), IndexList(indices.size())};
        std::ranges::copy(indices, lists[0].span().begin());
        std::ranges::reverse_copy(indices, lists[1].span().begin());
        const CheckMatrix matrix(ring, lists, "test");
        Pair found(shape);
        for (size_t half = 0; half < 2; ++half) {
            matrix.count(ring, {{threshold, found[0].words()}, {threshold + 1, found[1].words()}}, s, half);
            CHECK((bits_of(shape, found[0]) == each(sums, [&](uint8_t sum) { return sum >= threshold; })));
            CHECK((bits_of(shape, found[1]) == each(sums, [&](uint8_t sum) { return sum > threshold; })));
        }
    });
}

}  // namespace

TEST_CASE("a product with a sparse element is a sum of rotations", "[quasi-cyclic]") {
    Rng rng(1);
    for (const auto& size : sizes) {
        const Shape& shape = size.shape;
        INFO("r = " << shape.r);
        Indices indices = random_indices(shape.r, 41, rng);
        Element dense(shape);
        dense.read(rng.bytes(8 * shape.words));
        Indices negated = indices;
        for (uint32_t& index : negated) {
            index = static_cast<uint32_t>((shape.r - index) % shape.r);
        }
        const Bytes wanted =
            each(correlate(bits_of(shape, dense), negated), [](uint8_t sum) { return sum % 2; });
        for (uint32_t& index : indices) {
            index += 70000;
        }
        // These lie outside, though some of their low bits look as if they did not.
        indices.insert(indices.end(), {0, 69999, static_cast<uint32_t>(70000 + shape.r), 70005 + (1U << 17)});
        on_each_backend([&] {
            const Ring ring(shape);
            Element sparse(shape);
            Pair products(shape);
            ring.scatter(sparse, indices, 70000);
            ring.add_product(products[0], dense, sparse);
            ring.add_product(products[1], sparse, dense);
            CHECK((bits_of(shape, products[0]) == wanted));
            CHECK((bits_of(shape, products[1]) == wanted));
        });
    }
}

TEST_CASE("repeated squaring permutes the coefficients, and leads to the inverse", "[quasi-cyclic]") {
    Rng rng(2);
    for (const auto& size : sizes) {
        const Shape& shape = size.shape;
        INFO("r = " << shape.r);
        Element a(shape);
        a.read(rng.bytes(8 * shape.words));
        a.words()[0] ^= ~a.weight() & 1;
        const Bytes bits = bits_of(shape, a);
        const Frobenius& map = size.chain.links[size.chain.size - 1].map;
        size_t factor = 1;
        for (size_t i = 0; i < map.times; ++i) {
            factor = 2 * factor % shape.r;
        }
        Bytes wanted(shape.r);
        for (size_t i = 0; i < shape.r; ++i) {
            wanted[i * factor % shape.r] = bits[i];
        }
        on_each_backend([&] {
            const Ring ring(shape);
            Element result(shape);
            result.assign(a);
            ring.kernels().square_repeatedly(shape, result.words(), map, ring.work());
            CHECK((bits_of(shape, result) == wanted));
            Element product(shape);
            ring.invert(result, a, size.chain);
            ring.add_product(product, result, a);
            CHECK((product.words()[0] == 1 && product.weight() == 1));
        });
    }
}

TEST_CASE("counters are right however the indices lie", "[quasi-cyclic]") {
    Rng rng(3);
    for (const auto& size : sizes) {
        const Shape& shape = size.shape;
        INFO("r = " << shape.r);
        Element s(shape);
        s.read(rng.bytes(8 * shape.words));
        check_counts(shape, s, random_indices(shape.r, 45, rng), 22);
        check_counts(shape, s, progression(0, 1, 7), 3);
        check_counts(shape, s, progression(shape.r - 8, 1, 8), 4);
        check_counts(shape, s, progression(0, longest_step, shape.r / longest_step + 1), shape.r / 2000);
    }
    const Shape& shape = sizes[0].shape;
    Element s(shape);
    s.read(rng.bytes(8 * shape.words));
    for (size_t step = 1; step <= longest_step; step += step % 256 < 8 || step % 256 >= 240 ? 1 : 29) {
        INFO("a step of " << step);
        check_counts(shape, s, progression(step, 1, 1), 1);
    }
    s.read(Bytes(8 * shape.words, 0xff));
    check_counts(shape, s, random_indices(shape.r, 248, rng), 248);
}

TEST_CASE("sampling follows the specification when indices collide", "[quasi-cyclic]") {
    Rng rng(4);
    for (const size_t count : {1U, 16U, 17U, 71U, 264U}) {
        for (const size_t n : {count, 2 * count, size_t{81946}}) {
            const Bytes random = rng.bytes(4 * count);
            Indices wanted(count);
            for (size_t i = count; i-- > 0;) {
                const size_t p = i + (load<uint32_t>(&random[4 * (count - 1 - i)]) * (n - i) >> 32);
                const bool taken = std::ranges::count(std::span(wanted).subspan(i + 1), p) != 0;
                wanted[i] = static_cast<uint32_t>(taken ? i : p);
            }
            on_each_backend([&] {
                IndexList list(count);
                std::ranges::copy(random, list.bytes().begin());
                list.sample(Ring(sizes[0].shape), n);
                CHECK(std::ranges::equal(list.span(), wanted));
            });
        }
    }
}

}  // namespace lanewise::test::quasi_cyclic_test
