// Pairings on five limbs of 52 bits.
#include "avx512/lanes.hpp"
#include "crypto/pairing/fused_limbs.hpp"
#include "crypto/pairing/interleaved_field.hpp"
#include "crypto/pairing/make_kernels.hpp"
#include "crypto/pairing/sliced_field.hpp"

namespace lanewise::avx512 {
namespace {

/// What does not depend on the number of lanes.
template <size_t Bytes>
struct Words {
    using Word = typename arith::BasicLanes<Bytes>::Vec;
    using Bits = Word;
    static constexpr size_t lanes = Bytes / 8;

    template <class Lane>
    LANEWISE_INLINE static Bits gather(Lane lane) {
        Bits bits = {};
        unrolled<lanes>([&]<size_t I>() LANEWISE_INLINE_LAMBDA { bits[I] = lane(I); });
        return bits;
    }

    LANEWISE_INLINE static Word splat(uint64_t value) { return Word{} + value; }
    LANEWISE_INLINE static Word select(Bits mask, Word a, Word b) { return ((a ^ b) & mask) ^ b; }
    LANEWISE_INLINE static Word widen(Word a) { return a; }
};

struct FourWords : Words<32> {
    LANEWISE_INLINE static Word add_low(Word sum, Word a, Word b) {
        return as<Word>(_mm256_madd52lo_epu64(as<__m256i>(sum), as<__m256i>(a), as<__m256i>(b)));
    }

    LANEWISE_INLINE static Word add_high(Word sum, Word a, Word b) {
        return as<Word>(_mm256_madd52hi_epu64(as<__m256i>(sum), as<__m256i>(a), as<__m256i>(b)));
    }

    LANEWISE_INLINE static Word shift_signed(Word a, size_t count) {
        return as<Word>(as<__m256i>(a) >> count);
    }

    template <size_t... From>
    LANEWISE_INLINE static Word shuffle(Word a, Word b) {
        return __builtin_shufflevector(a, b, From...);
    }

    LANEWISE_INLINE static Word join(const Word& a, const Word& b, size_t half) {
        return as<Word>(_mm256_loadu2_m128i(reinterpret_cast<const __m128i*>(&b) + half,
                                            reinterpret_cast<const __m128i*>(&a) + half));
    }

    LANEWISE_INLINE static Word subtract_and_add(Word a, Word b) {
        return as<Word>(_mm256_mask_sub_epi64(as<__m256i>(a + b), 0b0101, as<__m256i>(a), as<__m256i>(b)));
    }
};

struct EightWords : Words<64> {
    LANEWISE_INLINE static Word add_low(Word sum, Word a, Word b) {
        return as<Word>(_mm512_madd52lo_epu64(Lanes::raw(sum), Lanes::raw(a), Lanes::raw(b)));
    }

    LANEWISE_INLINE static Word add_high(Word sum, Word a, Word b) {
        return as<Word>(_mm512_madd52hi_epu64(Lanes::raw(sum), Lanes::raw(a), Lanes::raw(b)));
    }

    LANEWISE_INLINE static Word shift_signed(Word a, size_t count) {
        return as<Word>(Lanes::raw(a) >> count);
    }
};

using One = bn::Field<bn::InterleavedField<bn::FusedLimbs<FourWords>>>;
using ManyReal = bn::Field<bn::SlicedField<bn::FusedLimbs<EightWords>, 1>>;
using Many = bn::Field<bn::SlicedField<bn::FusedLimbs<EightWords>, 2>>;

}  // namespace
}  // namespace lanewise::avx512

namespace lanewise::bn {

constinit const Design Design::avx512_limbs = make_design<lanewise::avx512::One>("ifma");
constinit const Design Design::avx512_limbs_batch = make_design<lanewise::avx512::Many>("ifma");
constinit const GroupKernels GroupKernels::avx512 =
    make_group_kernels<lanewise::avx512::One, lanewise::avx512::ManyReal, lanewise::avx512::Many>();

}  // namespace lanewise::bn
