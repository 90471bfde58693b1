// Greatest common divisors of public numbers, one in each 64-bit lane of a Word.
#pragma once

#include "base/bits.hpp"

namespace lanewise::arith {

/// Rewrites a number from digits of From bits to digits of To bits. Digits beyond `to` are lost.
template <size_t From, size_t To, class Word, class Out, size_t OutSize, class In, size_t InSize>
LANEWISE_INLINE void repack(Out (&to)[OutSize], const In (&from)[InSize]) {
    unrolled<OutSize>([&]<size_t I>() LANEWISE_INLINE_LAMBDA {
        constexpr size_t first = lesser(I * To / From, InSize);
        Word digit{};
        unrolled<lesser(ceil_div((I + 1) * To, From), InSize) - first>(
            [&]<size_t J>() LANEWISE_INLINE_LAMBDA {
                const Word part = from[first + J];
                if constexpr (J == 0) {
                    digit = part >> (I * To - first * From);
                } else {
                    digit = digit | part << ((first + J) * From - I * To);
                }
            });
        to[I] = static_cast<Out>(digit & (~uint64_t{0} >> (64 - To)));
    });
}

template <class Word>
LANEWISE_INLINE bool is_zero_in_all_lanes(const Word& word) {
    uint64_t lanes[sizeof(Word) / 8];
    store(lanes, word);
    uint64_t any = 0;
    for (const uint64_t lane : lanes) {
        any |= lane;
    }
    return any == 0;
}

inline constexpr size_t gcd_radix = 63;

/// One step of the binary algorithm: an odd a becomes |a - b| and b the lesser, and then a is halved.
template <class Word, size_t Size>
LANEWISE_INLINE void gcd_step(Word (&a)[Size], Word (&b)[Size]) {
    constexpr uint64_t mask = pow2(gcd_radix) - 1;
    const Word odd = 0 - (a[0] & 1);
    Word difference[Size];
    Word borrow{};
    unrolled<Size>([&]<size_t I>() LANEWISE_INLINE_LAMBDA {
        difference[I] = a[I] - (b[I] & odd) - borrow;
        borrow = difference[I] >> 63;
    });
    const Word negative = 0 - borrow;
    unrolled<Size>([&]<size_t I>() LANEWISE_INLINE_LAMBDA {
        b[I] = b[I] ^ ((a[I] ^ b[I]) & negative);
        a[I] = ((difference[I] ^ negative) & mask) + borrow;
        borrow = a[I] >> 63;
    });
    unrolled<Size>([&]<size_t I>() LANEWISE_INLINE_LAMBDA {
        if constexpr (I + 1 < Size) {
            a[I] = (a[I] & mask) >> 1 | (a[I + 1] & 1) << (gcd_radix - 1);
        } else {
            a[I] = a[I] >> 1;
        }
    });
}

/// The odd b becomes gcd(a, b), and a becomes zero. Their digits have gcd_radix bits.
template <class Word, size_t Size>
LANEWISE_INLINE void gcd_in_lanes(Word (&a)[Size], Word (&b)[Size]) {
    for (Word rest = Word{} + 1; !is_zero_in_all_lanes(rest);) {
        for (size_t step = 0; step < 8; ++step) {
            gcd_step(a, b);
        }
        rest = Word{};
        unrolled<Size>([&]<size_t I>() LANEWISE_INLINE_LAMBDA { rest = rest | a[I]; });
    }
}

}  // namespace lanewise::arith
