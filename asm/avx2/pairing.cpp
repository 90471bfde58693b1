// Pairings on nine limbs of 29 bits.
#include "avx2/pairing_lanes.hpp"
#include "crypto/pairing/interleaved_field.hpp"
#include "crypto/pairing/make_kernels.hpp"
#include "crypto/pairing/montgomery_limbs.hpp"
#include "crypto/pairing/sliced_field.hpp"

namespace lanewise::avx2 {
namespace {

/// A factor is the lower half of its word.
struct SignedWords : PairingLanes<Lanes::Vec> {
    using Column = Word;
    static constexpr size_t radix = 29;

    LANEWISE_INLINE static Word splat(uint64_t value) { return Word{} + value; }
    LANEWISE_INLINE static Word narrow(Column column) { return column; }
    LANEWISE_INLINE static Word upper_half(Column column) { return column >> 32; }

    LANEWISE_INLINE static Column product(Word a, Word b) {
        return as<Word>(_mm256_mul_epi32(Lanes::raw(a), Lanes::raw(b)));
    }

    /// The empty statement keeps the compiler from regrouping the sums, which would make it spill.
    LANEWISE_INLINE static void add_product(Column& sum, Word a, Word b) {
        sum += product(a, b);
        asm("" : "+x"(sum));
    }

    LANEWISE_INLINE static Word negate_third(Word a) {
        return as<Word>(_mm256_sign_epi32(Lanes::raw(a), _mm256_setr_epi64x(1, 1, -1, 1)));
    }
};

using Limbs = bn::MontgomeryLimbs<SignedWords>;
using One = bn::Field<bn::InterleavedField<Limbs>>;
using ManyReal = bn::Field<bn::SlicedField<Limbs, 1>>;
using Many = bn::Field<bn::SlicedField<Limbs, 2>>;

}  // namespace
}  // namespace lanewise::avx2

namespace lanewise::bn {

constinit const Design Design::avx2_limbs = make_design<lanewise::avx2::One>("montgomery");
constinit const Design Design::avx2_limbs_batch = make_design<lanewise::avx2::Many>("montgomery");
constinit const GroupKernels GroupKernels::avx2 =
    make_group_kernels<lanewise::avx2::One, lanewise::avx2::ManyReal, lanewise::avx2::Many>();

}  // namespace lanewise::bn
