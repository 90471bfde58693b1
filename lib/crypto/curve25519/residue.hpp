// Elements of the field with ordinary operators, for the few steps around the kernels. Time depends on no
// value.
#pragma once

#include "crypto/curve25519/carried_field.hpp"

namespace lanewise::curve25519 {

/// 1 / x, or 0 for 0. The argument is below p.
[[nodiscard]] PortableField::Element invert(const Number& x);

class Residue {
public:
    explicit Residue(uint64_t small) : value_(F::small(small)) {}

    /// Ignores bit 255.
    explicit Residue(const Number& number) : value_(F::unpack(number.word)) {}

    /// From a product, or from limbs that have been carried.
    Residue(const PortableField::Element& value) : value_(value) {}

    /// The least.
    [[nodiscard]] Number number() const {
        Number least;
        F::pack(least.word, value_);
        return least;
    }

    /// 0 for 0.
    [[nodiscard]] Residue inverse() const { return invert(number()); }

    friend Residue operator+(const Residue& a, const Residue& b) {
        return F::long_factor(F::add(a.value_, b.value_));
    }
    friend Residue operator-(const Residue& a, const Residue& b) {
        return F::long_factor(F::sub(a.value_, b.value_));
    }
    friend Residue operator*(const Residue& a, const Residue& b) { return F::mul(a.value_, b.value_); }

private:
    using F = PortableField;

    F::Element value_;
};

[[nodiscard]] inline uint64_t zero_mask(const Number& n) {
    return ~ct::nonzero_mask(n.word[0] | n.word[1] | n.word[2] | n.word[3]);
}

[[nodiscard]] inline bool is_zero_vartime(const Residue& a) {
    return zero_mask(a.number()) != 0;
}

}  // namespace lanewise::curve25519
