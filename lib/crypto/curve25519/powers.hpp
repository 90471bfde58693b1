// The power that square roots and inverses are made of.
#pragma once

#include "crypto/curve25519/limb_field.hpp"

namespace lanewise::curve25519 {

/// a^(2^squarings) * b for each of Count pairs of factors, in turns, so that they hide each other's latency.
template <class F, size_t Count>
struct Powers {
    typename F::Factor of[Count];

    [[nodiscard]] LANEWISE_OUTLINED Powers shifted_times(size_t squarings, const Powers& b) const {
        Powers a = *this;
        for (size_t i = 0; i < squarings; ++i) {
            LANEWISE_UNROLL
            for (size_t j = 0; j < Count; ++j) {
                a.of[j] = F::factor(F::sqr(a.of[j]));
            }
        }
        for (size_t j = 0; j < Count; ++j) {
            a.of[j] = F::factor(F::mul(a.of[j], b.of[j]));
        }
        return a;
    }

    /// To the power (p - 5) / 8 = 4 (2^250 - 1) + 1. The name `ones5` is that of the power 2^5 - 1.
    [[nodiscard]] Powers root_power() const {
        const Powers& ones1 = *this;
        const Powers ones2 = ones1.shifted_times(1, ones1);
        const Powers ones5 = ones2.shifted_times(2, ones2).shifted_times(1, ones1);
        const Powers ones10 = ones5.shifted_times(5, ones5);
        const Powers ones25 = ones10.shifted_times(10, ones10).shifted_times(5, ones5);
        const Powers ones50 = ones25.shifted_times(25, ones25);
        const Powers ones125 = ones50.shifted_times(50, ones50).shifted_times(25, ones25);
        return ones125.shifted_times(125, ones125).shifted_times(2, ones1);
    }

    /// To the power p - 2 = 8 (p - 5) / 8 + 3.
    [[nodiscard]] Powers inverse() const { return root_power().shifted_times(3, shifted_times(1, *this)); }
};

/// Raises Count vectors of an array of blocks to the power (p - 5) / 8, from the lane `first` on.
template <class F, size_t Count>
void raise_for_roots(NumberBlock* blocks, size_t first) {
    Powers<F, Count> powers;
    for (size_t i = 0, lane = first; i < Count; ++i, lane += F::M::lanes) {
        powers.of[i] = load_lanes<F>(blocks[lane / block_lanes], lane % block_lanes);
    }
    powers = powers.root_power();
    for (size_t i = 0, lane = first; i < Count; ++i, lane += F::M::lanes) {
        store_lanes<F>(blocks[lane / block_lanes], lane % block_lanes, powers.of[i]);
    }
}

}  // namespace lanewise::curve25519
