// Several vectors that pass for one. Their instructions alternate, so that each hides the others' latency.
#pragma once

#include "base/compiler.hpp"

namespace lanewise::arith {

template <class Vector, size_t Count>
struct Several {
    Vector part[Count];

    Several() = default;

    /// In every lane, as with the compiler's own vectors.
    LANEWISE_INLINE Several(uint64_t value)
        : Several(generate([&](size_t) LANEWISE_INLINE_LAMBDA { return Vector{} + value; })) {}

    template <class Make>
    LANEWISE_INLINE static Several generate(Make make) {
        Several result;
        unrolled<Count>([&]<size_t I>() LANEWISE_INLINE_LAMBDA { result.part[I] = make(I); });
        return result;
    }

    LANEWISE_INLINE friend Several operator+(const Several& a, const Several& b) {
        return generate([&](size_t i) LANEWISE_INLINE_LAMBDA { return a.part[i] + b.part[i]; });
    }
    LANEWISE_INLINE friend Several operator-(const Several& a, const Several& b) {
        return generate([&](size_t i) LANEWISE_INLINE_LAMBDA { return a.part[i] - b.part[i]; });
    }
    LANEWISE_INLINE friend Several operator&(const Several& a, const Several& b) {
        return generate([&](size_t i) LANEWISE_INLINE_LAMBDA { return a.part[i] & b.part[i]; });
    }
    LANEWISE_INLINE friend Several operator|(const Several& a, const Several& b) {
        return generate([&](size_t i) LANEWISE_INLINE_LAMBDA { return a.part[i] | b.part[i]; });
    }
    LANEWISE_INLINE friend Several operator^(const Several& a, const Several& b) {
        return generate([&](size_t i) LANEWISE_INLINE_LAMBDA { return a.part[i] ^ b.part[i]; });
    }
    LANEWISE_INLINE friend Several operator<<(const Several& a, const Several& b) {
        return generate([&](size_t i) LANEWISE_INLINE_LAMBDA { return a.part[i] << b.part[i]; });
    }
    LANEWISE_INLINE friend Several operator<<(const Several& a, size_t count) {
        return generate([&](size_t i) LANEWISE_INLINE_LAMBDA { return a.part[i] << count; });
    }
    LANEWISE_INLINE friend Several operator>>(const Several& a, size_t count) {
        return generate([&](size_t i) LANEWISE_INLINE_LAMBDA { return a.part[i] >> count; });
    }
    LANEWISE_INLINE void operator+=(const Several& b) { *this = *this + b; }
    LANEWISE_INLINE void operator<<=(const Several& b) { *this = *this << b; }
};

/// A multiplier for montgomery.hpp with Count times the lanes of M, which is one on vectors.
template <class M, size_t Count>
struct Interleaved {
    using Word = Several<typename M::Word, Count>;
    using Sum = Word;
    static constexpr size_t radix = M::radix;
    static constexpr bool splits = M::splits;

    LANEWISE_INLINE static void add_product(Sum& low, Sum& high, const Word& a, const Word& b) {
        unrolled<Count>([&]<size_t I>() LANEWISE_INLINE_LAMBDA {
            M::add_product(low.part[I], high.part[I], a.part[I], b.part[I]);
        });
    }

    LANEWISE_INLINE static Word product(const Word& a, const Word& b) {
        return Word::generate([&](size_t i)
                                  LANEWISE_INLINE_LAMBDA { return M::product(a.part[i], b.part[i]); });
    }

    LANEWISE_INLINE static Word low_product(const Word& a, const Word& b) {
        return Word::generate([&](size_t i)
                                  LANEWISE_INLINE_LAMBDA { return M::low_product(a.part[i], b.part[i]); });
    }

    LANEWISE_INLINE static Word least(const Word& a, const Word& b) {
        return Word::generate([&](size_t i)
                                  LANEWISE_INLINE_LAMBDA { return M::least(a.part[i], b.part[i]); });
    }
};

}  // namespace lanewise::arith
