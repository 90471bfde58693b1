// The ring of arith/lazy_ring.hpp for one GPU thread: interleaved Montgomery products in radix 2^32, as in
// algorithm 14 of Miele's thesis. Its four spare bits take the place of the thesis's final subtraction and
// extra carry limb.
#pragma once

#include "base/bits.hpp"
#include "cuda/carry.hpp"

namespace lanewise::gpu {

inline constexpr size_t warp_size = 32;

template <size_t Limbs>
class Ring {
public:
    using Word = uint64_t;
    static constexpr size_t limbs = Limbs;
    static constexpr size_t radix = 32;
    static constexpr size_t bits = limbs * radix - 4;
    static constexpr size_t spacing = warp_size;

    struct Number {
        uint32_t limb[limbs];
    };

    LANEWISE_INLINE explicit Ring(const Number& n)
        : n_(n), twice_(sum(n, n)), minus_inverse_(static_cast<uint32_t>(0 - inverse_of_odd(n.limb[0]))) {}

    [[nodiscard]] LANEWISE_INLINE const Number& modulus() const { return n_; }
    [[nodiscard]] LANEWISE_INLINE static Number plain(uint16_t value) { return {{value}}; }

    [[nodiscard]] LANEWISE_INLINE static Number half() {
        Number result{};
        result.limb[limbs - 1] = 1U << 31;
        return result;
    }

    [[nodiscard]] LANEWISE_INLINE Number multiply(const Number& a, const Number& b) const {
        if constexpr (limbs <= 6) {
            return multiply_inline(a, b);
        } else {
            return multiply_cold(a, b);
        }
    }

    [[nodiscard]] LANEWISE_OUTLINED Number multiply_cold(const Number& a, const Number& b) const {
        return multiply_inline(a, b);
    }

    [[nodiscard]] LANEWISE_INLINE Number square(const Number& a) const { return multiply(a, a); }

    [[nodiscard]] LANEWISE_INLINE Number square(const Number& a, Word doubling) const {
        const Number once = square(a);
        Number again;
        unrolled<limbs>(
            [&]<size_t I>() { again.limb[I] = once.limb[I] & static_cast<uint32_t>(0 - doubling); });
        return sum(once, again);
    }

    [[nodiscard]] LANEWISE_INLINE static Number sum(Number a, const Number& b) {
        Carry carry;
        unrolled<limbs>([&]<size_t I>() { a.limb[I] = carry.add<I != 0>(a.limb[I], b.limb[I]); });
        return a;
    }

    [[nodiscard]] LANEWISE_INLINE Number difference(const Number& a, const Number& b) const {
        Number result = sum(a, twice_);
        Carry carry;
        unrolled<limbs>(
            [&]<size_t I>() { result.limb[I] = carry.subtract<I != 0>(result.limb[I], b.limb[I]); });
        return result;
    }

    LANEWISE_INLINE void copy_unless_zero(Number& to, const Number& from) const {
        uint32_t not_zero = 0;
        uint32_t not_n = 0;
        unrolled<limbs>([&]<size_t I>() {
            not_zero |= from.limb[I];
            not_n |= from.limb[I] ^ n_.limb[I];
        });
        if (not_zero != 0 && not_n != 0) {
            to = from;
        }
    }

private:
    /// t += x * y, in one chain for the low halves and one for the high. The sum fits.
    LANEWISE_INLINE static void add_row(uint32_t* t, uint32_t x, const Number& y) {
        Carry carry;
        unrolled<limbs>([&]<size_t J>() { t[J] = carry.add_low<J != 0>(t[J], x, y.limb[J]); });
        t[limbs] = carry.add<true>(t[limbs], 0);
        unrolled<limbs>([&]<size_t J>() { t[J + 1] = carry.add_high<J != 0>(t[J + 1], x, y.limb[J]); });
    }

    /// Between the rows t is below b + n, and so below R.
    [[nodiscard]] LANEWISE_INLINE Number multiply_inline(const Number& a, const Number& b) const {
        uint32_t t[2 * limbs] = {};
        unrolled<limbs>([&]<size_t I>() {
            add_row(t + I, a.limb[I], b);
            add_row(t + I, t[I] * minus_inverse_, n_);
        });
        Number result;
        unrolled<limbs>([&]<size_t I>() { result.limb[I] = t[limbs + I]; });
        return result;
    }

    Number n_;
    Number twice_;
    uint32_t minus_inverse_;
};

}  // namespace lanewise::gpu
