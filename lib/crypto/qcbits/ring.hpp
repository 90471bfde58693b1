// Arithmetic in GF(2)[x] / (x^r - 1) for an odd prime r, on the active back end. Constant-time.
#pragma once

#include "base/dispatch.hpp"
#include "base/scratch.hpp"
#include "crypto/qcbits/kernels.hpp"

namespace lanewise::qcbits {

/// An object on the heap that is zero at first, and wiped in the end.
template <class T>
class Wiped {
public:
    Wiped() { new (memory_.data()) T{}; }

    T& operator*() const { return *reinterpret_cast<T*>(memory_.data()); }
    T* operator->() const { return &**this; }

private:
    Scratch memory_{sizeof(T)};
};

/// The bits from r on, in the last byte of a stored element.
[[nodiscard]] inline uint8_t spare_bits(size_t r, const uint8_t* element) {
    return element[r / 8] >> r % 8;
}

/// Throws Error if the public element at the start of a `what` has spare bits set.
void check_spare_bits(size_t r, ByteView bytes, std::string_view what, std::string_view set);

class Ring {
public:
    explicit Ring(size_t r) : r_(r) {}

    [[nodiscard]] size_t length() const { return r_; }
    [[nodiscard]] size_t bytes() const { return ceil_div(r_, 8); }
    [[nodiscard]] ByteView view(const Element& a) const {
        return {reinterpret_cast<const uint8_t*>(a.words), bytes()};
    }

    /// Reads bytes() bytes, whose spare bits are clear.
    void read(Element& out, const uint8_t* from) const;

    [[nodiscard]] uint64_t weight(const Element& a) const;
    [[nodiscard]] uint64_t equal_mask(const Element& a, const Element& b) const;

    void add(Element& sum, const Element& a) const;

    /// Adds the ones that a and b have in common.
    void add_common(Element& sum, const Element& a, const Element& b) const;

    /// `order` is that of 2 modulo r. If it is r - 1, every element of odd weight below r has an inverse.
    void invert(Element& out, const Element& a, size_t order) const;

    // See Kernels.
    void add_product(Element& sum, const Element& a, const Element& b) const {
        kernels_.add_product(r_, sum, a, b, *work_);
    }
    void scatter(Element& out, std::span<const uint32_t> indices, size_t first = 0) const {
        kernels_.scatter(r_, out, indices.data(), indices.size(), first);
    }
    void count(Counts& counts, const Element& s, std::span<const uint32_t> indices) const {
        kernels_.count(r_, counts, s, indices.data(), indices.size(), *work_);
    }
    void at_least(Element& out, const Counts& counts, uint64_t threshold) const {
        kernels_.at_least(r_, out, counts, threshold);
    }

private:
    void square_repeatedly(Element& out, const Element& a, size_t times) const;

    size_t r_;
    const Kernels& kernels_ = dispatch<Kernels>();
    Wiped<Workspace> work_;
};

}  // namespace lanewise::qcbits
