// The lane type for one NEON register. arith/lanes.hpp has the contracts.
#pragma once

#include <arm_neon.h>

#include "arith/lanes.hpp"

namespace lanewise::neon {

using arith::as;

struct Register : arith::BasicLanes<16> {
    static constexpr Backend backend = Backend::neon;
    static constexpr size_t registers = 32;

    /// Keeps the compiler from regrouping a long sum, which would make it spill.
    LANEWISE_INLINE static Vec pin(Vec x) {
        asm("" : "+w"(x));
        return x;
    }

    /// Byte i of the result is byte index[i] of the table, or zero if there is none.
    template <class V>
    LANEWISE_INLINE static Vec look_up(Vec table, V index) {
        return as<Vec>(vqtbl1q_u8(as<uint8x16_t>(table), as<uint8x16_t>(index)));
    }

    /// Of the low halves of the words.
    LANEWISE_INLINE static Vec product(Vec a, Vec b) { return vmull_u32(vmovn_u64(a), vmovn_u64(b)); }
    LANEWISE_INLINE static Vec add_product(Vec sum, Vec a, Vec b) {
        return vmlal_u32(sum, vmovn_u64(a), vmovn_u64(b));
    }

    /// The carry-less product of word I of a and word J of b.
    template <int I, int J>
    LANEWISE_INLINE static Vec clmul(Vec a, Vec b) {
        if constexpr (I + J == 2) {
            return as<Vec>(vmull_high_p64(as<poly64x2_t>(a), as<poly64x2_t>(b)));
        } else {
            return as<Vec>(vmull_p64(as<poly64x2_t>(a)[I], as<poly64x2_t>(b)[J]));
        }
    }

    LANEWISE_INLINE static Vec xor_and(Vec sum, Vec a, Vec b) { return pin(sum ^ (a & b)); }

    /// Where the two differ, the old sum decides the carry.
    LANEWISE_INLINE static Vec full_add(Vec& sum, Vec a, Vec b) {
        const Vec odd = a ^ b;
        const Vec carry = vbslq_u64(odd, sum, a);
        sum ^= odd;
        return carry;
    }

    LANEWISE_INLINE static uint32_t which_at_most(U32 v, uint32_t limit) {
        return vaddvq_u32(as<U32>(v <= limit) & U32{1, 2, 4, 8});
    }

    LANEWISE_INLINE static U64 bit_mask(U64 v, size_t index) { return vtstq_u64(v, splat(pow2(index))); }

    LANEWISE_INLINE static Vec equal_bytes(Vec v, uint8_t value) { return as<Vec>(as<U8>(v) == value); }

    LANEWISE_INLINE static void order(U32& a, U32& b) {
        const U32 least = vminq_u32(a, b);
        b = vmaxq_u32(a, b);
        a = least;
    }

    LANEWISE_INLINE static void order(U64& a, U64& b) {
        const U64 greater = vcgtq_u64(a, b);
        const U64 least = vbslq_u64(greater, b, a);
        b = vbslq_u64(greater, a, b);
        a = least;
    }

    LANEWISE_INLINE static Vec shift_in_byte(Vec before, Vec v) {
        return as<Vec>(vextq_u8(as<U8>(before), as<U8>(v), 15));
    }

    /// TRN does it for whole lanes.
    template <size_t Stride>
    LANEWISE_INLINE static void exchange(Vec& a, Vec& b) {
        const Vec first = a;
        if constexpr (Stride == 8) {
            a = as<Vec>(vtrn1q_u8(as<U8>(first), as<U8>(b)));
            b = as<Vec>(vtrn2q_u8(as<U8>(first), as<U8>(b)));
        } else if constexpr (Stride == 16) {
            a = as<Vec>(vtrn1q_u16(as<U16>(first), as<U16>(b)));
            b = as<Vec>(vtrn2q_u16(as<U16>(first), as<U16>(b)));
        } else if constexpr (Stride == 32) {
            a = as<Vec>(vtrn1q_u32(as<U32>(first), as<U32>(b)));
            b = as<Vec>(vtrn2q_u32(as<U32>(first), as<U32>(b)));
        } else if constexpr (Stride == 64) {
            a = vtrn1q_u64(first, b);
            b = vtrn2q_u64(first, b);
        } else {
            const Vec upper = stride_bits<Stride>();
            a = vbslq_u64(upper, b << Stride, first);
            b = vbslq_u64(upper, b, first >> Stride);
        }
    }

    /// The images of all 16 low nibbles and of all 16 high ones, which TBL looks up without an address.
    struct ByteMap {
        Vec low;
        Vec high;
    };

    struct Operand {
        U8 low;
        U8 high;
    };

    LANEWISE_INLINE static ByteMap byte_map(uint64_t columns) {
        ByteMap map = {};
        LANEWISE_UNROLL
        for (size_t j = 0; j < 4; ++j) {
            // The nibbles that lack bit j get an index beyond the table.
            const U8 absent = (~iota<U8>() >> j & 1) << 7;
            map.low ^= look_up(splat(columns), absent | static_cast<uint8_t>(j));
            map.high ^= look_up(splat(columns), absent | static_cast<uint8_t>(j + 4));
        }
        return map;
    }

    LANEWISE_INLINE static Operand operand(Vec v) { return {as<U8>(v) & 15, as<U8>(v) >> 4}; }

    LANEWISE_INLINE static Vec apply(const ByteMap& map, const Operand& v) {
        return look_up(map.low, v.low) ^ look_up(map.high, v.high);
    }
};

}  // namespace lanewise::neon
