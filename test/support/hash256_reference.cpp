#include "support/hash256_reference.hpp"

namespace lanewise::test {
namespace {

using std::size_t;
using std::uint8_t;

/// In the powers of x.
using Element = std::array<uint8_t, 32>;

/// In the field of 2^bits elements, whose generator g has g^2 = g + the product of the generators below it.
unsigned tower_product(unsigned a, unsigned b, unsigned bits) {
    if (bits == 1) {
        return a & b;
    }
    const unsigned h = bits / 2;
    const unsigned low = (1U << h) - 1;
    const unsigned top = tower_product(a >> h, b >> h, h);
    return (tower_product(a & low, b & low, h) ^ tower_product(top, 1U << (h - 1), h)) |
           (tower_product(a & low, b >> h, h) ^ tower_product(a >> h, b & low, h) ^ top) << h;
}

const uint8_t* multiples_of(uint8_t a) {
    static const Bytes table = [] {
        Bytes all(65536);
        for (unsigned i = 0; i < all.size(); ++i) {
            all[i] = static_cast<uint8_t>(tower_product(i / 256, i % 256, 8));
        }
        return all;
    }();
    return &table[256 * size_t{a}];
}

void add_multiple(uint8_t* sum, uint8_t factor, const Element& element) {
    const uint8_t* const multiples = multiples_of(factor);
    for (size_t i = 0; i < element.size(); ++i) {
        sum[i] ^= multiples[element[i]];
    }
}

Element product(const Element& a, const Element& b) {
    std::array<uint8_t, 64> wide{};
    for (size_t i = 0; i < 32; ++i) {
        add_multiple(&wide[i], a[i], b);
    }
    Element result{};
    const Element modulus = {0x10, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1};
    for (size_t i = 32; i-- > 0;) {
        add_multiple(&wide[i], wide[32 + i], modulus);
    }
    add_multiple(result.data(), 1, *reinterpret_cast<const Element*>(wide.data()));
    return result;
}

std::vector<Element> input_basis() {
    std::vector<Element> basis = {{1}};
    for (Element psi = {0, 1}; basis.size() < 32; add_multiple(psi.data(), 1, product(psi, psi))) {
        for (size_t i = 0, count = basis.size(); i < count; ++i) {
            basis.push_back(product(basis[i], psi));
        }
    }
    return basis;
}

Element factor(const uint8_t* segment, size_t layout, size_t lane) {
    static const std::vector<Element> basis = input_basis();
    Element element{};
    for (size_t i = 0; i < 32; ++i) {
        unsigned coefficient = 0;
        for (size_t k = 0; k < 8; ++k) {
            const size_t bit = (8 * i + k) * layout + lane;
            coefficient |= (segment[bit / 8] >> bit % 8 & 1U) << k;
        }
        add_multiple(element.data(), static_cast<uint8_t>(coefficient), basis[i]);
    }
    return element;
}

}  // namespace

Bytes reference_hash256(ByteView message, ByteView key, size_t layout) {
    Bytes z(message.begin(), message.end());
    z.push_back(1);
    z.resize((message.size() / (64 * layout) + 1) * 64 * layout);
    for (size_t i = 0; i < z.size(); ++i) {
        z[i] ^= key[i];
    }
    Bytes hash(32);
    for (size_t unit = 0; unit < z.size(); unit += 64 * layout) {
        for (size_t j = 0; j < layout; ++j) {
            add_multiple(hash.data(), 1,
                         product(factor(&z[unit], layout, j), factor(&z[unit + 32 * layout], layout, j)));
        }
    }
    return hash;
}

}  // namespace lanewise::test
