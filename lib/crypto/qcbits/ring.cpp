#include "crypto/qcbits/ring.hpp"

#include <algorithm>

#include "base/ct.hpp"
#include "base/fail.hpp"

namespace lanewise::qcbits {

void check_spare_bits(size_t r, ByteView bytes, std::string_view what, std::string_view set) {
    if (spare_bits(r, bytes.data()) != 0) {
        fail(Fault::bad_input, "spare bits are set, so this is no {} of {}", what, set);
    }
}

Element::Element(const Shape& shape) : shape_(shape), memory_(8 * shape.padded_words()) {
    clear();
}

void Element::read(ByteView from) {
    std::copy_n(from.begin(), bytes().size(), memory_.data());
    words()[shape_.r / 64] &= pow2(shape_.r % 64) - 1;
}

void Element::clear() {
    std::ranges::fill(memory_.span(), 0);
}

Element& Element::operator+=(const Element& other) {
    add_common(other, other);
    return *this;
}

void Element::add_common(const Element& a, const Element& b) {
    for (size_t i = 0, n = shape_.words; i < n; ++i) {
        words()[i] ^= a.words()[i] & b.words()[i];
    }
}

uint64_t Element::weight() const {
    uint64_t total = 0;
    for (size_t i = 0; i < shape_.words; ++i) {
        total += ct::popcount(words()[i]);
    }
    return total;
}

uint64_t Element::equal_mask(const Element& other) const {
    return ct::equal_mask(memory_.data(), other.memory_.data(), 8 * shape_.words);
}

Ring::Ring(const Shape& shape, const Kernels& kernels)
    : shape_(shape), kernels_(kernels), work_(8 * (work_words(shape) + 2 * shape.leaf_words())) {}

Ring::~Ring() {
    wipe_stack(size_t{16} << 10);
}

uint8_t* Ring::spare_leaves(size_t which) const {
    return work_.data() + 8 * (work_words(shape_) + which * shape_.leaf_words());
}

Factor Ring::split(const Element& a, uint8_t* leaves) const {
    auto* const words = reinterpret_cast<uint64_t*>(leaves);
    kernels_.split(shape_, words, a.words());
    return {a.words(), words};
}

void Ring::add_product(Element& sum, const Element& a, const Element& b) const {
    add_product(sum, a, split(b, spare_leaves(1)));
}

void Ring::add_product(Element& sum, const Element& a, const Factor& b) const {
    const Factor factor = split(a, spare_leaves(0));
    kernels_.add_products(shape_, sum.words(), &factor, &b, 1, work());
}

void Ring::add_products(Element& sum, const Pair& a, const std::array<Factor, 2>& b) const {
    const std::array factors = {split(a[0], spare_leaves(0)), split(a[1], spare_leaves(1))};
    kernels_.add_products(shape_, sum.words(), factors.data(), b.data(), 2, work());
}

void Ring::invert(Element& out, const Element& a, const InversionChain& chain) const {
    Element power(shape_);
    Element product(shape_);
    const auto multiply_power_by = [&](const Element& factor) {
        product.clear();
        add_product(product, power, factor);
        out.assign(product);
        power.assign(product);
    };
    out.assign(a);
    power.assign(a);
    for (const auto& [map, squarings, odd] : std::span(chain.links, chain.size)) {
        if (map.times != 0) {
            kernels_.square_repeatedly(shape_, power.words(), map, work());
        }
        for (size_t i = 0; i < squarings; ++i) {
            square(power);
        }
        multiply_power_by(out);
        if (odd) {
            square(power);
            multiply_power_by(a);
        }
    }
    square(out);
}

}  // namespace lanewise::qcbits
