// What the arithmetics share.
#pragma once

#include "arith/lane_access.hpp"
#include "crypto/pairing/numbers.hpp"

namespace lanewise::bn {

/// In the units of montgomery_limbs.hpp.
struct Limits {
    static constexpr size_t none = ~size_t{0};

    size_t factor;          ///< Of a product. If it has that many, not all are negated.
    size_t passing = none;  ///< Any sum of products, before the parts that will cancel have done so.
    size_t columns = none;  ///< What is split or reduced.

    /// How many products of any size are added to what is reduced, or subtracted, if nothing cancels.
    size_t products = none;

    /// What is reduced, with split columns at their full worth.
    size_t worth = 128;

    /// Numbers that have been added to it.
    size_t lifted = 8;
};

/// Bits [first, first + count) of each lane's number.
template <class M>
LANEWISE_INLINE typename M::Bits bits_of(const Number* const* numbers, size_t first, size_t count) {
    const auto word = [&](size_t i) LANEWISE_INLINE_LAMBDA {
        return M::gather([&](size_t lane)
                             LANEWISE_INLINE_LAMBDA { return i < 4 ? numbers[lane]->word[i] : 0; });
    };
    return (word(first / 64) >> first % 64 | word(first / 64 + 1) << 1 << (63 - first % 64)) &
           (pow2(count) - 1);
}

/// The least residue of one lane's signed limbs.
template <size_t Limbs, size_t Radix, class Word>
LANEWISE_INLINE Number number_of(const Word* limbs, size_t lane, const Number& p) {
    int64_t values[Limbs];
    uint64_t radices[Limbs];
    for (size_t j = 0; j < Limbs; ++j) {
        values[j] = static_cast<int64_t>(arith::get_lane(limbs[j], lane));
        radices[j] = pow2(Radix);
    }
    return least_residue(values, radices, Limbs, p);
}

}  // namespace lanewise::bn
