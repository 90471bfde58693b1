#include "analysis/rho/binary_passes.hpp"
#include "analysis/rho/sliced_passes.hpp"
#include "avx2/lanes.hpp"

namespace lanewise::avx2 {
namespace {

/// PCLMULQDQ has only 128 bits, so there are two lanes.
struct Carryless {
    using Word = arith::Vectors<16>::U64;
    static constexpr rho::MapLayout layout = rho::MapLayout::bytes;

    struct Wide {
        Word even, odd;

        LANEWISE_INLINE Wide operator^(const Wide& b) const { return {even ^ b.even, odd ^ b.odd}; }
    };

    LANEWISE_INLINE static Wide multiply(Word a, Word b) {
        return {as<Word>(_mm_clmulepi64_si128(as<__m128i>(a), as<__m128i>(b), 0x00)),
                as<Word>(_mm_clmulepi64_si128(as<__m128i>(a), as<__m128i>(b), 0x11))};
    }

    LANEWISE_INLINE static Wide square(Word a) { return multiply(a, a); }
    LANEWISE_INLINE static Word low(const Wide& w) { return __builtin_shufflevector(w.even, w.odd, 0, 2); }
    LANEWISE_INLINE static Word high(const Wide& w) { return __builtin_shufflevector(w.even, w.odd, 1, 3); }

    LANEWISE_INLINE static Word shift_down(Word high, Word low, size_t count) {
        return as<Word>(_mm_srlv_epi64(as<__m128i>(low), as<__m128i>(Word{} + count)) |
                        _mm_sllv_epi64(as<__m128i>(high), as<__m128i>(Word{} + (64 - count))));
    }

    LANEWISE_INLINE static Word weight(Word a) {
        const __m128i counts = _mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4);
        const auto in = [&](Word nibbles) LANEWISE_INLINE_LAMBDA {
            return _mm_shuffle_epi8(counts, as<__m128i>(nibbles & 15 * arith::byte_ones));
        };
        return as<Word>(_mm_sad_epu8(in(a) + in(a >> 4), __m128i{}));
    }

    /// An entry of three limbs is loaded with the first of the next, which is then ignored.
    template <size_t Limbs>
    LANEWISE_INLINE static void map(const uint64_t* table, size_t bytes, Word* a, Word* b) {
        if constexpr (Limbs == 1) {
            rho::map_by_bytes<1>(table, bytes, a);
            rho::map_by_bytes<1>(table, bytes, b);
        } else {
            using Entry = typename arith::Vectors<Limbs == 2 ? 16 : 32>::U64;
            uint8_t digits[4][8 * Limbs];
            unrolled<2 * Limbs>([&]<size_t I>() LANEWISE_INLINE_LAMBDA {
                store(&digits[I % 2][I / 2 * 8], a[I / 2][I % 2]);
                store(&digits[2 + I % 2][I / 2 * 8], b[I / 2][I % 2]);
            });
            Entry images[4] = {};
            for (size_t i = 0; i < bytes; ++i, table += 256 * Limbs) {
                unrolled<4>([&]<size_t K>() LANEWISE_INLINE_LAMBDA {
                    images[K] ^= load<Entry>(table + digits[K][i] * Limbs);
                });
            }
            unrolled<Limbs>([&]<size_t I>() LANEWISE_INLINE_LAMBDA {
                a[I] = Word{images[0][I], images[1][I]};
                b[I] = Word{images[2][I], images[3][I]};
            });
        }
    }

    LANEWISE_INLINE static uint32_t signs(Word word) { return _mm_movemask_pd(as<__m128d>(word)); }

    LANEWISE_INLINE static void gather(Word& a, Word& b, const uint64_t* table, const size_t* offsets) {
        const Wide pairs = {load<Word>(table + offsets[0]), load<Word>(table + offsets[1])};
        a = low(pairs);
        b = high(pairs);
    }
};

}  // namespace
}  // namespace lanewise::avx2

namespace lanewise::rho {

constinit const BinaryKernels BinaryKernels::avx2 = binary_kernels<lanewise::avx2::Carryless>(Backend::avx2);
constinit const SlicedKernels SlicedKernels::avx2 = sliced_kernels<lanewise::avx2::Lanes>(Backend::avx2);

}  // namespace lanewise::rho
