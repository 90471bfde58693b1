// Numbers as rows of limbs, with sums that carry nothing. A formula such as m - a - b is worked out only when
// it is assigned, in one pass. It refers to its operands, so it must not outlive its statement.
#pragma once

#include "base/compiler.hpp"

namespace lanewise::bn {

template <class T>
concept RowOrFormula = requires { T::length; };

template <size_t N, class Limb>
struct Formula {
    static constexpr size_t length = N;
    Limb limb;

    LANEWISE_INLINE auto operator[](size_t k) const { return limb(k); }
};

template <size_t N, class Limb>
LANEWISE_INLINE Formula<N, Limb> formula(Limb limb) {
    return {limb};
}

/// Calls body(0), ..., body(N - 1).
template <size_t N, class Body>
LANEWISE_INLINE void each_limb(Body body) {
    if constexpr (N <= 9) {
        LANEWISE_UNROLL
        for (size_t k = 0; k < N; ++k) {
            body(k);
        }
    } else {
#pragma GCC unroll 2
        for (size_t k = 0; k < N; ++k) {
            body(k);
        }
    }
}

template <class Word, size_t N>
struct Row {
    static constexpr size_t length = N;
    Word word[N];

    Row() = default;

    template <class Limb>
    LANEWISE_INLINE Row(const Formula<N, Limb>& f) {
        *this = f;
    }

    template <class Limb>
    LANEWISE_INLINE Row& operator=(const Formula<N, Limb>& f) {
        each_limb<N>([&](size_t k) LANEWISE_INLINE_LAMBDA { word[k] = f[k]; });
        return *this;
    }

    LANEWISE_INLINE Word& operator[](size_t k) { return word[k]; }
    LANEWISE_INLINE const Word& operator[](size_t k) const { return word[k]; }
};

template <RowOrFormula A, RowOrFormula B>
LANEWISE_INLINE auto operator+(const A& a, const B& b) {
    return formula<A::length>([&](size_t k) LANEWISE_INLINE_LAMBDA { return a[k] + b[k]; });
}

template <RowOrFormula A, RowOrFormula B>
LANEWISE_INLINE auto operator-(const A& a, const B& b) {
    return formula<A::length>([&](size_t k) LANEWISE_INLINE_LAMBDA { return a[k] - b[k]; });
}

template <RowOrFormula A>
LANEWISE_INLINE auto operator-(const A& a) {
    return formula<A::length>([&](size_t k) LANEWISE_INLINE_LAMBDA { return -a[k]; });
}

/// Of a row or of one limb, by additions.
template <size_t K, class A>
LANEWISE_INLINE auto times(const A& a) {
    if constexpr (RowOrFormula<A>) {
        return formula<A::length>([&](size_t k) LANEWISE_INLINE_LAMBDA { return times<K>(a[k]); });
    } else if constexpr (K == 1) {
        return a;
    } else {
        const A half = times<K / 2>(a);
        return K % 2 == 0 ? half + half : half + half + a;
    }
}

}  // namespace lanewise::bn
