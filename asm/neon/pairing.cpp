// Batches of pairings on nine limbs of 29 bits. Two lanes are too few to speed up a single one.
#include "crypto/pairing/make_kernels.hpp"
#include "crypto/pairing/montgomery_limbs.hpp"
#include "crypto/pairing/sliced_field.hpp"
#include "neon/register.hpp"

namespace lanewise::neon {
namespace {

/// A factor is the lower half of its word.
struct SignedWords {
    using Word = Register::Vec;
    using Bits = Word;
    using Column = Word;
    static constexpr size_t lanes = 2;
    static constexpr size_t radix = 29;

    template <class Lane>
    LANEWISE_INLINE static Bits gather(Lane lane) {
        return Bits{lane(0), lane(1)};
    }

    LANEWISE_INLINE static Word splat(uint64_t value) { return Register::splat(value); }
    LANEWISE_INLINE static Word select(Bits mask, Word a, Word b) { return vbslq_u64(mask, a, b); }
    LANEWISE_INLINE static Word narrow(Column column) { return column; }
    LANEWISE_INLINE static Column widen(Word a) { return a; }
    LANEWISE_INLINE static Word upper_half(Column column) { return column >> 32; }

    LANEWISE_INLINE static Column product(Word a, Word b) {
        return as<Column>(vmull_s32(factor(a), factor(b)));
    }

    LANEWISE_INLINE static void add_product(Column& sum, Word a, Word b) {
        sum = as<Column>(vmlal_s32(as<int64x2_t>(sum), factor(a), factor(b)));
    }

private:
    LANEWISE_INLINE static int32x2_t factor(Word a) { return vmovn_s64(as<int64x2_t>(a)); }
};

using Many = bn::Field<bn::SlicedField<bn::MontgomeryLimbs<SignedWords>, 2>>;

}  // namespace
}  // namespace lanewise::neon

namespace lanewise::bn {

constinit const Design Design::neon_limbs_batch = make_design<lanewise::neon::Many>("montgomery");

}  // namespace lanewise::bn
