// Multiples of a fixed point by secret digits: one addition for each row of its comb, and no doubling.
#pragma once

#include "crypto/curve25519/edwards.hpp"

namespace lanewise::curve25519 {

/// Adds to each lane the entry that its digit names. fetch(field of a row, word) gives that word of the
/// entries, for digits that are not zero.
template <class F, class Fetch>
LANEWISE_INLINE void add_entries(typename Edwards<F>::Point& p, typename F::M::Control digits, Fetch fetch) {
    using M = typename F::M;
    const auto minus = M::bit_mask(digits >> 7);
    const auto zero = equal_mask<M>(digits & (minus_bit - 1), 0);
    typename M::Word sum[4];
    typename M::Word difference[4];
    typename M::Word product[4];
    LANEWISE_UNROLL
    for (size_t i = 0; i < 4; ++i) {
        const auto half = M::splat(constants.half.word[i]);
        const auto first = M::select(zero, half, fetch(&CombRow::sum, i));
        const auto second = M::select(zero, half, fetch(&CombRow::difference, i));
        sum[i] = M::select(minus, second, first);
        difference[i] = M::select(minus, first, second);
        product[i] = M::select(zero, M::splat(0), fetch(&CombRow::product, i));
    }
    Edwards<F>::add_affine(p, F::unpack_factor(sum), F::unpack_factor(difference), F::unpack_factor(product),
                           minus);
}

/// Each lane has a scalar of its own, and adds that multiple to its point.
template <class F>
void add_multiples(PointBlock& points, const CombRow* comb, size_t rows, const DigitBlock& scalars,
                   size_t first) {
    using M = typename F::M;
    auto p = Edwards<F>::load(points, first);
    for (size_t row = 0; row < rows; ++row) {
        const auto digits = M::load_bytes(scalars.at[row] + first);
        const typename M::Picker pick(digits);
        add_entries<F>(p, digits, [&](Columns<16> CombRow::*field, size_t word) LANEWISE_INLINE_LAMBDA {
            return pick((comb[row].*field).word[word]);
        });
    }
    Edwards<F>::store(points, first, p);
}

/// Adds to each lane the point that is Distance lanes away, and so on down to its neighbour.
template <class F, size_t Distance, size_t... Lane>
LANEWISE_INLINE void sum_lanes(typename Edwards<F>::Point& p, std::index_sequence<Lane...> lanes) {
    if constexpr (Distance != 0) {
        const auto far = [](const auto& a)
                             LANEWISE_INLINE_LAMBDA { return F::template shuffle<(Lane ^ Distance)...>(a); };
        Edwards<F>::add(p, Edwards<F>::addend({far(p.y), far(p.x), far(p.z), far(p.t)}));
        sum_lanes<F, Distance / 2>(p, lanes);
    }
}

/// One multiple of the base point, into lane 0. The lanes take the digits in turns, as Sandy2x's two take the
/// even and the odd ones (Chou's thesis, section 8.2.2).
template <class F>
void base_multiple(PointBlock& out, const Digits& scalar) {
    using M = typename F::M;
    constexpr auto lanes = std::make_index_sequence<M::lanes>();
    auto p = Edwards<F>::identity();
    for (size_t row = 0; row < comb_rows; row += M::lanes) {
        const auto digits = M::load_bytes(scalar.at + row);
        const typename M::Picker pick(digits);
        add_entries<F>(p, digits, [&](Columns<16> CombRow::*field, size_t word) LANEWISE_INLINE_LAMBDA {
            // The digits beyond the last row are zero.
            const auto from = [&](size_t lane) LANEWISE_INLINE_LAMBDA {
                return (base_comb[lesser(row + lane, comb_rows - 1)].*field).word[word];
            };
            if constexpr (M::lanes == 1) {
                return pick(from(0));
            } else {
                return pick.each_from(from);
            }
        });
    }
    sum_lanes<F, M::lanes / 2>(p, lanes);
    Edwards<F>::store(out, 0, p);
}

}  // namespace lanewise::curve25519
