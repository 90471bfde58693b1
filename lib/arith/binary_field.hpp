// Small binary fields, one element at a time. Bit i of an element is its coefficient of z^i.
#pragma once

#include <type_traits>

#include "base/bits.hpp"

namespace lanewise::arith {

/// GF(2)[z] / (z^M + Tail), for M <= 21 and a Tail of degree below M / 2. All is constant-time.
template <size_t M, uint32_t Tail>
struct BinaryField {
    using Element = std::conditional_t<M <= 16, uint16_t, uint32_t>;

    static constexpr size_t m = M;
    static constexpr size_t size = pow2(M);
    static constexpr uint32_t tail = Tail;
    static_assert(M <= 21 && Tail < pow2(M / 2));

    /// The low M bits.
    LANEWISE_INLINE static constexpr Element from_word(uint64_t word) {
        return static_cast<Element>(word & (size - 1));
    }

    LANEWISE_INLINE static constexpr Element multiply(Element a, Element b) {
        Wide product = carryless(a, b);
        // Each pass lowers the excess degree by more than M / 2.
        product = (product & Wide{size - 1}) ^ carryless(product >> M, Tail);
        product = (product & Wide{size - 1}) ^ carryless(product >> M, Tail);
        return static_cast<Element>(product);
    }

    /// a^exponent, for a public exponent.
    LANEWISE_INLINE static constexpr Element power(Element a, size_t exponent) {
        Element result = 1;
        for (; exponent != 0; exponent /= 2) {
            if (exponent % 2 != 0) {
                result = multiply(result, a);
            }
            a = multiply(a, a);
        }
        return result;
    }

    /// 1 / a, or 0 for 0.
    LANEWISE_INLINE static constexpr Element inverse(Element a) { return power(a, size - 2); }

private:
    using Wide = std::conditional_t<M <= 16, uint32_t, uint64_t>;

    /// The product of two polynomials of up to M bits. Each factor is dealt into three parts with two zeros
    /// between the bits, so that the at most seven ones in a column of an integer product carry into the gap.
    LANEWISE_INLINE static constexpr Wide carryless(Wide a, Wide b) {
        constexpr auto third = static_cast<Wide>(0x9249249249249249);
        constexpr Wide part[3] = {third, third << 1, third << 2};
        Wide product = 0;
        LANEWISE_UNROLL
        for (size_t k = 0; k < 3; ++k) {
            product |=
                part[k] & (((a & part[0]) * (b & part[k])) ^ ((a & part[1]) * (b & part[(k + 2) % 3])) ^
                           ((a & part[2]) * (b & part[(k + 1) % 3])));
        }
        return product;
    }
};

}  // namespace lanewise::arith
