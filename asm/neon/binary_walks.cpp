#include "analysis/rho/binary_passes.hpp"
#include "neon/multiplier.hpp"

namespace lanewise::neon {
namespace {

/// The Multiplier of analysis/rho/carryless_field.hpp.
struct Carryless : WalkLanes {
    using Word = Register::U64;
    static constexpr rho::MapLayout layout = rho::PlainCarryless::layout;
    static constexpr size_t mapped_together = 1;

    struct Wide {
        Word even, odd;

        LANEWISE_INLINE Wide operator^(const Wide& b) const { return {even ^ b.even, odd ^ b.odd}; }
    };

    LANEWISE_INLINE static Wide multiply(Word a, Word b) {
        return {Register::clmul<0, 0>(a, b), Register::clmul<1, 1>(a, b)};
    }

    LANEWISE_INLINE static Wide square(Word a) { return multiply(a, a); }
    LANEWISE_INLINE static Word low(const Wide& w) { return vtrn1q_u64(w.even, w.odd); }
    LANEWISE_INLINE static Word high(const Wide& w) { return vtrn2q_u64(w.even, w.odd); }

    /// USHL shifts down by a negative count, and gives zero for one of 64.
    LANEWISE_INLINE static Word shift_down(Word high, Word low, size_t count) {
        const int64x2_t down = vdupq_n_s64(-static_cast<int64_t>(count));
        return vshlq_u64(low, down) | vshlq_u64(high, down + 64);
    }

    LANEWISE_INLINE static Word weight(Word a) {
        return vpaddlq_u32(vpaddlq_u16(vpaddlq_u8(vcntq_u8(as<uint8x16_t>(a)))));
    }

    /// Two lanes are too few for tables in registers.
    template <class Number>
    LANEWISE_OUTLINED static void map(const uint64_t* table, size_t bytes, Number* a, Number* b) {
        constexpr size_t limbs = sizeof(Number) / sizeof(Word);
        for (size_t lane = 0; lane < 2; ++lane) {
            struct {
                uint64_t limb[limbs];
            } one[2];
            unrolled<limbs>([&]<size_t I>() LANEWISE_INLINE_LAMBDA {
                one[0].limb[I] = a->limb[I][lane];
                one[1].limb[I] = b->limb[I][lane];
            });
            rho::PlainCarryless::map(table, bytes, one, one + 1);
            unrolled<limbs>([&]<size_t I>() LANEWISE_INLINE_LAMBDA {
                a->limb[I][lane] = one[0].limb[I];
                b->limb[I][lane] = one[1].limb[I];
            });
        }
    }
};

}  // namespace
}  // namespace lanewise::neon

constinit const lanewise::rho::BinaryKernels lanewise::rho::BinaryKernels::neon =
    binary_kernels<lanewise::neon::Carryless>(Backend::neon);
