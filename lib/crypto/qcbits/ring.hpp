// Arithmetic in GF(2)[x] / (x^r - 1) for an odd prime r. Constant-time.
#pragma once

#include "base/dispatch.hpp"
#include "base/scratch.hpp"
#include "crypto/qcbits/kernels.hpp"

namespace lanewise::qcbits {

/// The bits from r on, in the last byte of a stored element.
[[nodiscard]] inline uint8_t spare_bits(size_t r, const uint8_t* element) {
    return element[r / 8] >> r % 8;
}

/// Throws Error if the public element at the start of a `what` has spare bits set.
void check_spare_bits(size_t r, ByteView bytes, std::string_view what, std::string_view set);

/// It is zero at first, and wiped in the end.
class Element {
public:
    explicit Element(const Shape& shape);

    [[nodiscard]] uint64_t* words() { return reinterpret_cast<uint64_t*>(memory_.data()); }
    [[nodiscard]] const uint64_t* words() const { return reinterpret_cast<const uint64_t*>(memory_.data()); }

    /// As it is stored.
    [[nodiscard]] ByteView bytes() const { return {memory_.data(), ceil_div(shape_.r, 8)}; }

    /// Takes the element at the start of `from`, without its spare bits.
    void read(ByteView from);
    void assign(const Element& other) { read(other.bytes()); }
    void clear();

    Element& operator+=(const Element& other);

    /// Adds the ones that a and b have in common.
    void add_common(const Element& a, const Element& b);

    [[nodiscard]] uint64_t weight() const;
    [[nodiscard]] uint64_t equal_mask(const Element& other) const;

private:
    const Shape& shape_;
    Scratch memory_;
};

/// The two halves of an error or of a key.
struct Pair : std::array<Element, 2> {
    explicit Pair(const Shape& shape) : array{Element(shape), Element(shape)} {}
};

/// The kernels of one back end, and working memory for them. It serves one thread, and in the end wipes
/// what they have left on its stack.
class Ring {
public:
    explicit Ring(const Shape& shape, const Kernels& kernels = dispatch<Kernels>());
    ~Ring();

    [[nodiscard]] const Shape& shape() const { return shape_; }
    [[nodiscard]] const Kernels& kernels() const { return kernels_; }
    [[nodiscard]] uint64_t* work() const { return reinterpret_cast<uint64_t*>(work_.data()); }

    /// Splits an element for products, into Shape::leaf_words() words. The result refers to both.
    [[nodiscard]] Factor split(const Element& a, uint8_t* leaves) const;

    /// The sum may be a factor too.
    void add_product(Element& sum, const Element& a, const Element& b) const;
    void add_product(Element& sum, const Element& a, const Factor& b) const;
    void add_products(Element& sum, const Pair& a, const std::array<Factor, 2>& b) const;

    /// If the order of 2 modulo r is r - 1, every element of odd weight below r has an inverse.
    void invert(Element& out, const Element& a, const InversionChain& chain) const;

    /// See Kernels.
    void scatter(Element& out, std::span<const uint32_t> indices, size_t first = 0) const {
        kernels_.scatter(shape_, out.words(), indices.data(), indices.size(), first);
    }

private:
    [[nodiscard]] uint8_t* spare_leaves(size_t which) const;
    void square(Element& a) const { kernels_.square(shape_, a.words(), work()); }

    const Shape& shape_;
    const Kernels& kernels_;
    Scratch work_;
};

}  // namespace lanewise::qcbits
