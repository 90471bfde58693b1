// Products of many elements of a small binary field with one secret element. All is constant-time.
//
// Such a product is linear over GF(2). With the elements' low bytes in one array and their high bytes in
// another, it is four byte maps: several times cheaper than a bitsliced product, and the arrays can be
// shifted by reading them at an offset.
#pragma once

#include "arith/lanes.hpp"

namespace lanewise::arith {

/// L::bytes elements.
template <class L>
struct Packed {
    typename L::Vec low;
    typename L::Vec high;

    LANEWISE_INLINE Packed operator+(const Packed& other) const {
        return {low ^ other.low, high ^ other.high};
    }

    LANEWISE_INLINE void operator+=(const Packed& other) { *this = *this + other; }

    LANEWISE_INLINE Packed operator&(typename L::Vec keep) const { return {low & keep, high & keep}; }

    /// The last element of `before`, then all but the last of these.
    [[nodiscard]] LANEWISE_INLINE Packed shifted_after(const Packed& before) const {
        return {L::shift_in_byte(before.low, low), L::shift_in_byte(before.high, high)};
    }

    LANEWISE_INLINE static Packed select(uint64_t mask, const Packed& if_set, const Packed& if_clear) {
        return {L::select(L::splat(mask), if_set.low, if_clear.low),
                L::select(L::splat(mask), if_set.high, if_clear.high)};
    }
};

/// An array of elements that is read and written singly, or L::bytes at a time from any index.
template <class L, size_t Capacity>
struct PackedArray {
    alignas(64) uint8_t low[Capacity];
    alignas(64) uint8_t high[Capacity];

    [[nodiscard]] LANEWISE_INLINE uint16_t get(size_t i) const {
        return static_cast<uint16_t>(low[i] | high[i] << 8);
    }

    LANEWISE_INLINE void set(size_t i, uint16_t value) {
        low[i] = static_cast<uint8_t>(value);
        high[i] = static_cast<uint8_t>(value >> 8);
    }

    [[nodiscard]] LANEWISE_INLINE Packed<L> get_block(size_t i) const {
        return {load<typename L::Vec>(low + i), load<typename L::Vec>(high + i)};
    }

    LANEWISE_INLINE void set_block(size_t i, const Packed<L>& block) {
        store(low + i, block.low);
        store(high + i, block.high);
    }
};

/// Multiplication by one element of F.
template <class L, class F>
class Multiplier {
public:
    Multiplier() = default;

    LANEWISE_INLINE explicit Multiplier(typename F::Element factor) {
        // The matrices are linear in the factor too. Two sums halve the latency.
        using Vec = typename L::Vec;
        Vec columns[2] = {};
        LANEWISE_UNROLL
        for (size_t i = 0; i < F::m; ++i) {
            columns[i % 2] =
                L::xor_and(columns[i % 2], L::bit_mask(L::splat(factor), i), load<Vec>(basis.columns[i]));
        }
        columns[0] ^= columns[1];
        LANEWISE_UNROLL
        for (size_t k = 0; k < 4; ++k) {
            maps_[k] = L::byte_map(columns[0][k]);
        }
    }

    LANEWISE_INLINE Packed<L> operator*(const Packed<L>& x) const {
        const auto low = L::operand(x.low);
        const auto high = L::operand(x.high);
        return {L::apply(maps_[0], low) ^ L::apply(maps_[1], high),
                L::apply(maps_[2], low) ^ L::apply(maps_[3], high)};
    }

    /// Adds the other's factor to this one's.
    LANEWISE_INLINE void operator+=(const Multiplier& other) {
        combine(other, [](Word mine, Word theirs) LANEWISE_INLINE_LAMBDA { return mine ^ theirs; });
    }

    /// Becomes `other` if the mask is set.
    LANEWISE_INLINE void assign_if(uint64_t mask, const Multiplier& other) {
        combine(other, [&](Word mine, Word theirs)
                           LANEWISE_INLINE_LAMBDA { return mine ^ ((mine ^ theirs) & mask); });
    }

private:
    static_assert(F::m <= 16);
    using Word = std::conditional_t<sizeof(typename L::ByteMap) == L::bytes, typename L::Vec, uint64_t>;

    template <class Operation>
    LANEWISE_INLINE void combine(const Multiplier& other, Operation operation) {
        auto* mine = reinterpret_cast<uint8_t*>(maps_);
        const auto* theirs = reinterpret_cast<const uint8_t*>(other.maps_);
        LANEWISE_UNROLL
        for (size_t i = 0; i < sizeof maps_; i += sizeof(Word)) {  // NOLINT(bugprone-sizeof-expression)
            store(mine + i, operation(load<Word>(mine + i), load<Word>(theirs + i)));
        }
    }

    /// columns[i][2 * out + in] maps byte `in` of an element to byte `out` of its product with z^i.
    struct Basis {
        uint64_t columns[F::m][L::words];
    };

    static constexpr Basis basis = [] {
        Basis result{};
        for (size_t i = 0; i < F::m; ++i) {
            for (size_t j = 0; j < F::m; ++j) {
                const uint64_t image = F::power(2, i + j);
                result.columns[i][j / 8] |= (image & 0xff) << (j % 8 * 8);
                result.columns[i][2 + j / 8] |= (image >> 8) << (j % 8 * 8);
            }
        }
        return result;
    }();

    typename L::ByteMap maps_[4];
};

}  // namespace lanewise::arith
