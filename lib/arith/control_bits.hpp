// The control bits with which the Benes network of benes.hpp applies a secret permutation: the ones that
// Classic McEliece prescribes, computed in constant time.
//
// The recursion runs breadth first. At depth d, position x of every array is entry x >> d of the subnetwork
// x % 2^d, so one call of the sorting network serves all subnetworks, and each layer's bits come out in
// order.
//
// For a subnetwork's permutation p, let pbar(x) = p(p^-1(x ^ 1) ^ 1). The first layer sends x to the side
// given by the parity of the least element in x's cycle under pbar. Those minima are found by doubling.
// Conjugation by x ^ 1 inverts pbar, so every power's inverse, and the view backwards along the cycle,
// come from the neighbouring entry. One sort therefore does for each doubling.
#pragma once

#include "arith/sorting_network.hpp"

namespace lanewise::arith {

template <class L>
class ControlBits {
public:
    LANEWISE_INLINE static constexpr size_t scratch_bytes(size_t m) { return 6 * sizeof(uint32_t) * pow2(m); }

    /// Writes the (2m - 1) * 2^(m - 4) bytes for the permutation pi of 2^m entries, 6 <= m <= 15.
    static void compute(uint8_t* control, const uint16_t* pi, size_t m, void* scratch) {
        ControlBits state(m, static_cast<V*>(scratch));
        for (size_t x = 0; x < pow2(m); ++x) {
            state.p_[x / lanes][x % lanes] = pi[x];
        }
        const size_t layer_bytes = pow2(m) / 16;
        for (; state.depth_ + 1 < m; ++state.depth_) {
            state.find_cycle_minima();
            state.write_layer(control + state.depth_ * layer_bytes, state.least_);
            state.apply_first_layer();
            state.write_layer(control + (2 * m - 2 - state.depth_) * layer_bytes, state.p_);
            state.apply_last_layer();
        }
        state.write_layer(control + state.depth_ * layer_bytes, state.p_);
    }

private:
    using V = typename L::U32;
    using Network = SortingNetwork<L, V>;
    static constexpr size_t lanes = Network::lanes;
    static constexpr size_t log_lanes = ceil_log2(lanes);

    ControlBits(size_t m, V* scratch)
        : m_(m),
          rows_(pow2(m) / lanes),
          p_(scratch),
          inverse_(p_ + rows_),
          power_(inverse_ + rows_),
          least_(power_ + rows_),
          sorted_{least_ + rows_, least_ + 2 * rows_} {}

    /// The number of bits in an entry.
    [[nodiscard]] LANEWISE_INLINE uint32_t width() const { return static_cast<uint32_t>(m_ - depth_); }

    /// The entries' own numbers x.
    [[nodiscard]] LANEWISE_INLINE V entry(size_t row) const {
        return (L::template iota<V>() + static_cast<uint32_t>(row * lanes)) >> static_cast<uint32_t>(depth_);
    }

    /// array(x ^ 1).
    [[nodiscard]] LANEWISE_INLINE V neighbour(const V* array, size_t row) const {
        return depth_ < log_lanes ? L::swap_lanes(array[row], pow2(depth_))
                                  : array[row ^ pow2(depth_ - log_lanes)];
    }

    /// A vector of entries, each of which takes one or two values to its destination.
    struct Parcel {
        V destination;
        V value[2];
    };

    /// Calls send(row) for every row, then receive(row, values) with what has arrived there.
    template <size_t Values, class Send, class Receive>
    LANEWISE_INLINE void route(Send send, Receive receive) {
        const uint32_t w = width();
        const uint32_t mask = (1U << w) - 1;
        const bool together = Values == 1 || 3 * w < 32;
        // The network ranks a position by its lane first, so an entry's lane bits go to the top of its key.
        const auto lane_bits = static_cast<uint32_t>(log_lanes - lesser(depth_, log_lanes));
        for (size_t row = 0; row < rows_; ++row) {
            const Parcel parcel = send(row);
            const V key = ((parcel.destination << (w - lane_bits) | parcel.destination >> lane_bits) & mask)
                          << w;
            if (Values == 2 && together) {
                sorted_[0][row] = (key | parcel.value[1]) << w | parcel.value[0];
                continue;
            }
            for (size_t i = 0; i < Values; ++i) {
                sorted_[i][row] = key | parcel.value[i];
            }
        }
        for (size_t i = 0; i < (together ? 1 : 2); ++i) {
            Network::sort(sorted_[i], m_ - log_lanes, depth_);
        }
        for (size_t row = 0; row < rows_; ++row) {
            const V second = together ? sorted_[0][row] >> w : sorted_[1][row];
            receive(row, sorted_[0][row] & mask, second & mask);
        }
    }

    LANEWISE_INLINE static V minimum(V a, V b) {
        L::order(a, b);
        return a;
    }

    void find_cycle_minima() {
        route<2>(
            [&](size_t row) {
                return Parcel{p_[row] ^ 1, {neighbour(p_, row), entry(row)}};
            },
            [&](size_t row, V pbar, V source) {
                power_[row] = pbar;
                inverse_[row] = source;
                least_[row] = minimum(entry(row), pbar);
            });
        // With power = pbar^k, least(x) covers x and the k elements after it. A cycle has at most half the
        // entries, so once k is a quarter of them, the views forwards and backwards cover it together.
        const size_t doublings = width() - 2;
        for (size_t step = 0; step < doublings; ++step) {
            if (step == 0) {
                route<1>(
                    [&](size_t row) {
                        return Parcel{neighbour(power_, row) ^ 1, {power_[row]}};
                    },
                    [&](size_t row, V square, V) {
                        power_[row] = square;
                        least_[row] = minimum(least_[row], square);
                    });
            } else if (step + 1 < doublings) {
                route<2>(
                    [&](size_t row) {
                        return Parcel{neighbour(power_, row) ^ 1, {power_[row], least_[row]}};
                    },
                    [&](size_t row, V square, V ahead) {
                        power_[row] = square;
                        least_[row] = minimum(least_[row], ahead);
                    });
            } else {
                route<1>(
                    [&](size_t row) {
                        return Parcel{neighbour(power_, row) ^ 1, {least_[row]}};
                    },
                    [&](size_t row, V ahead, V) { least_[row] = minimum(least_[row], ahead); });
            }
        }
        // A cycle never holds both x and x ^ 1, so flipping the low bit keeps the order within it.
        for (size_t row = 0; row < rows_; ++row) {
            least_[row] = minimum(least_[row], neighbour(least_, row) ^ 1);
        }
    }

    /// Gives each value of p the parity of its cycle's minimum.
    void apply_first_layer() {
        route<1>(
            [&](size_t row) {
                return Parcel{neighbour(inverse_, row), {(entry(row) & ~1U) | (least_[row] & 1)}};
            },
            [&](size_t row, V value, V) { p_[row] = value; });
    }

    /// Swaps neighbours so that even entries have even values. Halved, these are the two subnetworks.
    void apply_last_layer() {
        for (size_t row = 0; row < rows_; ++row) {
            const V swap = 0 - ((p_[row] ^ entry(row)) & 1);
            power_[row] = L::select(swap, neighbour(p_, row), p_[row]) >> 1;
        }
        V* const next = power_;
        power_ = p_;
        p_ = next;
    }

    /// Packs the low bits of the even entries.
    void write_layer(uint8_t* layer, const V* array) const {
        const auto* values = reinterpret_cast<const uint32_t*>(array);
        const size_t stride = pow2(depth_);
        for (size_t j = 0; j < pow2(m_ - 1); j += 8) {
            const uint32_t* first = values + j + (j & (0 - stride));
            uint32_t byte = 0;
            LANEWISE_UNROLL
            for (size_t i = 0; i < 8; ++i) {
                byte |= (first[i + (i & (0 - stride))] & 1) << i;
            }
            layer[j / 8] = static_cast<uint8_t>(byte);
        }
    }

    size_t m_;
    size_t rows_;
    size_t depth_ = 0;
    V* p_;
    V* inverse_;  ///< p^-1(x ^ 1)
    V* power_;
    V* least_;
    V* sorted_[2];
};

}  // namespace lanewise::arith
