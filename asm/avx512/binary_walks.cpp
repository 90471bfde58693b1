#include "analysis/rho/binary_passes.hpp"
#include "avx512/walk_lanes.hpp"

namespace lanewise::avx512 {
namespace {

struct Carryless : WalkLanes {
    using Word = Lanes::U64;
    static constexpr rho::MapLayout layout = rho::MapLayout::matrices;
    static constexpr size_t mapped_together = 1;

    struct Wide {
        Word even, odd;

        LANEWISE_INLINE Wide operator^(const Wide& b) const { return {even ^ b.even, odd ^ b.odd}; }
    };

    LANEWISE_INLINE static __m512i raw(Word a) { return Lanes::raw(a); }

    LANEWISE_INLINE static Wide multiply(Word a, Word b) {
        return {as<Word>(_mm512_clmulepi64_epi128(raw(a), raw(b), 0x00)),
                as<Word>(_mm512_clmulepi64_epi128(raw(a), raw(b), 0x11))};
    }

    LANEWISE_INLINE static Wide square(Word a) { return multiply(a, a); }
    LANEWISE_INLINE static Word low(const Wide& w) {
        return as<Word>(_mm512_unpacklo_epi64(raw(w.even), raw(w.odd)));
    }
    LANEWISE_INLINE static Word high(const Wide& w) {
        return as<Word>(_mm512_unpackhi_epi64(raw(w.even), raw(w.odd)));
    }

    LANEWISE_INLINE static Word shift_down(Word high, Word low, size_t count) {
        return as<Word>(_mm512_shrdv_epi64(raw(low), raw(high), raw(Word{} + count)));
    }

    LANEWISE_INLINE static Word weight(Word a) {
        const __m512i counts =
            _mm512_broadcast_i32x4(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
        const auto in = [&](Word nibbles) LANEWISE_INLINE_LAMBDA {
            return _mm512_shuffle_epi8(counts, raw(nibbles & 15 * arith::byte_ones));
        };
        return as<Word>(_mm512_sad_epu8(in(a) + in(a >> 4), __m512i{}));
    }

    /// Byte i of lane j trades places with byte j of lane i.
    LANEWISE_INLINE static Word transposed(Word a) {
        const Lanes::U8 at = Lanes::iota<Lanes::U8>();
        return as<Word>(_mm512_permutexvar_epi8(Lanes::raw(at << 3 | at >> 3), raw(a)));
    }

    /// One byte of all eight lanes meets eight matrices at once, and so adds to a whole limb of each.
    template <class Number>
    LANEWISE_INLINE static void map(const uint64_t* table, size_t bytes, Number* a, Number* b) {
        constexpr size_t limbs = sizeof(Number) / sizeof(Word);
        alignas(64) uint64_t digits[2][8 * limbs];
        unrolled<limbs>([&]<size_t I>() LANEWISE_INLINE_LAMBDA {
            store(&digits[0][8 * I], transposed(a->limb[I]));
            store(&digits[1][8 * I], transposed(b->limb[I]));
        });
        Word images[2][limbs] = {};
        for (size_t i = 0; i < bytes; ++i, table += 8 * limbs) {
            unrolled<2 * limbs>([&]<size_t K>() LANEWISE_INLINE_LAMBDA {
                const auto matrices = load<__m512i>(table + K / 2 * 8);
                images[K % 2][K / 2] ^=
                    as<Word>(_mm512_gf2p8affine_epi64_epi8(raw(Word{} + digits[K % 2][i]), matrices, 0));
            });
        }
        unrolled<limbs>([&]<size_t I>() LANEWISE_INLINE_LAMBDA {
            a->limb[I] = transposed(images[0][I]);
            b->limb[I] = transposed(images[1][I]);
        });
    }
};

}  // namespace
}  // namespace lanewise::avx512

namespace lanewise::rho {

constinit const BinaryKernels BinaryKernels::avx512 =
    binary_kernels<lanewise::avx512::Carryless>(Backend::avx512);

}  // namespace lanewise::rho
