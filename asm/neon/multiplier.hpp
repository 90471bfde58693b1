// The multiplier of arith/montgomery.hpp for NEON, and what analysis/rho/passes.hpp asks beyond it.
#pragma once

#include "neon/register.hpp"

namespace lanewise::neon {

/// Up to four limbs may have 30 bits.
template <size_t Radix = 29>
struct LimbMultiplier {
    using Word = Register::Vec;
    using Sum = Word;
    static constexpr size_t radix = Radix;
    static constexpr bool splits = false;

    LANEWISE_INLINE static Word product(Word a, Word b) { return Register::product(a, b); }

    LANEWISE_INLINE static void add_product(Sum& low, Sum& /*high*/, Word a, Word b) {
        low = Register::add_product(low, a, b);
    }

    LANEWISE_INLINE static Word low_product(Word a, Word b) { return product(a, b) & (pow2(radix) - 1); }

    /// For arith/word_ring.hpp. The top bit of a decides.
    LANEWISE_INLINE static Word least(Word a, Word b) {
        return vbslq_u64(vcltzq_s64(as<int64x2_t>(a)), b, a);
    }
};

struct WalkLanes {
    LANEWISE_INLINE static uint32_t signs(Register::U64 word) {
        return static_cast<uint32_t>(word[0] >> 63 | word[1] >> 63 << 1);
    }

    LANEWISE_INLINE static void gather(Register::U64& a, Register::U64& b, const uint64_t* table,
                                       const size_t* offsets) {
        a = load<Register::U64>(table + offsets[0]);
        b = load<Register::U64>(table + offsets[1]);
        Register::exchange<64>(a, b);
    }
};

}  // namespace lanewise::neon
