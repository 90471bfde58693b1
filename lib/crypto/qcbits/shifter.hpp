// Barrel shifters that move a string of bits down by a secret distance, up to longest_step, as it streams by.
//
// A shifter S is made from the distance. S::push takes the vectors from the last to the first, and returns
// those of the result in their places; each depends on S::lookahead earlier ones. The bits of a vector are
// dealt in turn to eight lanes, so that a shift is one funnel shift in each lane, and a turn of the lanes.
#pragma once

#include "arith/transpose.hpp"
#include "crypto/qcbits/kernels.hpp"

namespace lanewise::qcbits {

/// Bit 8k + j of a vector goes to bit k of its lane j, and with Back the other way.
template <class L, bool Back = false>
LANEWISE_INLINE typename L::Vec deal(typename L::Vec v) {
    constexpr size_t across = Back ? 8 : L::words;
    const auto bytes = arith::as<typename L::U8>(Back ? v : L::transpose_words(v));
    v = [&]<size_t... I>(std::index_sequence<I...>) LANEWISE_INLINE_LAMBDA {
        return arith::as<typename L::Vec>(
            __builtin_shufflevector(bytes, bytes, (I / across + I % across * (L::bytes / across))...));
    }(std::make_index_sequence<L::bytes>());
    return Back ? L::transpose_words(v) : v;
}

/// For vectors of 256 bits. `Fine` shifts by less than one, and two masked stages by whole ones.
template <class L, class Fine>
class BarrelShifter {
public:
    using Vec = typename L::Vec;

    static constexpr size_t lookahead = 4;
    static constexpr size_t log_sweep = 1;  ///< There are registers for two to this power at once.

    LANEWISE_INLINE explicit BarrelShifter(uint32_t distance)
        : by_one_(L::bit_mask(L::splat(distance), 8)),
          by_two_(L::bit_mask(L::splat(distance), 9)),
          fine_(distance % 256) {}

    LANEWISE_INLINE Vec push(Vec v) {
        const Vec two_above = above_[1];
        above_[1] = above_[0];
        above_[0] = v;
        const Vec even = Fine::blend(by_two_, two_above, v);
        const Vec whole = Fine::blend(by_one_, even_above_, even);
        const Vec result = fine_.shift(whole, whole_above_);
        even_above_ = even;
        whole_above_ = whole;
        return result;
    }

private:
    Vec by_one_;
    Vec by_two_;
    Fine fine_;
    Vec above_[2] = {};
    Vec even_above_{};
    Vec whole_above_{};
};

/// The baseline has no shift by a different count in each lane, so this one is in general registers.
class PortableFineShift {
public:
    using L = arith::PortableLanes;

    LANEWISE_INLINE explicit PortableFineShift(uint32_t distance) : distance_(distance) {}

    LANEWISE_INLINE static L::Vec blend(L::Vec mask, L::Vec if_set, L::Vec if_clear) {
        return L::select(mask, if_set, if_clear);
    }

    [[nodiscard]] LANEWISE_INLINE L::Vec shift(L::Vec low, L::Vec high) const {
        // The even lanes, and the odd ones, each with the next 32 bits.
        constexpr uint64_t half = 0xffffffff;
        const auto down = [&](L::Vec v, size_t odd) LANEWISE_INLINE_LAMBDA {
            const auto word = [&](size_t i) LANEWISE_INLINE_LAMBDA {
                return ct::barrier(v[i] >> (distance_ + 7 - odd - 2 * i) / 8);
            };
            return L::Vec{word(0), word(1), word(2), word(3)};
        };
        const L::Vec pairs[2] = {down((low & half) | high << 32, 0), down(low >> 32 | (high & ~half), 1)};
        const auto turn = [&](L::Vec v, size_t bit, L::Vec turned) LANEWISE_INLINE_LAMBDA {
            return blend(L::splat(ct::bit_mask(distance_ >> bit)), turned, v);
        };
        L::Vec v =
            turn((pairs[0] & half) | pairs[1] << 32, 0, (pairs[1] & half) | L::slide<64>(pairs[0]) << 32);
        v = turn(v, 1, L::slide<64>(v));
        return turn(v, 2, L::slide<128>(v));
    }

private:
    uint64_t distance_;
};

}  // namespace lanewise::qcbits
