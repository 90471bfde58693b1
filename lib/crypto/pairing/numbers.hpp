// Elements of the fields as they pass in and out of kernels: least residues, in no special form. Time depends
// on no value.
#pragma once

#include "base/bits.hpp"
#include "base/ct.hpp"

namespace lanewise::bn {

using std::int64_t;

/// The lowest word comes first.
struct Number {
    uint64_t word[4];
};

/// An element of Fp2 is two of them, with the real part first.
template <size_t N>
struct Numbers {
    Number at[N];
};

// x and y. Infinity is all zeros.
using G1Point = Numbers<2>;
using G2Point = Numbers<4>;

/// An element of Fp12: the coefficients of 1, w^2, w^4, w, w^3 and w^5.
using Value = Numbers<12>;

LANEWISE_INLINE uint64_t zero_mask(const Number* numbers, size_t count) {
    uint64_t bits = 0;
    for (size_t i = 0; i < count; ++i) {
        bits |= numbers[i].word[0] | numbers[i].word[1] | numbers[i].word[2] | numbers[i].word[3];
    }
    return ~ct::nonzero_mask(bits);
}

template <size_t N>
LANEWISE_INLINE uint64_t zero_mask(const Numbers<N>& a) {
    return zero_mask(a.at, N);
}

template <size_t N>
[[nodiscard]] Numbers<N> select(uint64_t mask, const Numbers<N>& if_set, Numbers<N> if_clear) {
    for (size_t i = 0; i < 4 * N; ++i) {
        uint64_t& word = if_clear.at[i / 4].word[i % 4];
        word = ct::select(mask, if_set.at[i / 4].word[i % 4], word);
    }
    return if_clear;
}

[[nodiscard]] uint64_t below_mask(const Number& a, const Number& b);

/// For a below p.
[[nodiscard]] Number negative(const Number& a, const Number& p);

/// 1 / a, or 0 for 0. The argument is below p.
[[nodiscard]] Number inverse(const Number& a, const Number& p);

/// The least residue of limbs[0] + radices[0] (limbs[1] + radices[1] (...)), which is within 2p of zero.
[[nodiscard]] Number least_residue(const int64_t* limbs, const uint64_t* radices, size_t count,
                                   const Number& p);

}  // namespace lanewise::bn
