// Curve25519 on IFMA: four lanes for the coordinates of one operation, and eight for combs and batches.
#include "avx512/lanes.hpp"
#include "crypto/curve25519/fused_field.hpp"
#include "crypto/curve25519/make_kernels.hpp"

namespace lanewise::avx512 {
namespace {

struct FourWords : curve25519::VectorWords<4> {
    LANEWISE_INLINE static Word add_low(Word sum, Word a, Word b) {
        return as<Word>(_mm256_madd52lo_epu64(as<__m256i>(sum), as<__m256i>(a), as<__m256i>(b)));
    }

    LANEWISE_INLINE static Word add_high(Word sum, Word a, Word b) {
        return as<Word>(_mm256_madd52hi_epu64(as<__m256i>(sum), as<__m256i>(a), as<__m256i>(b)));
    }

    LANEWISE_INLINE static Word small_product(Word a, uint64_t b) {
        return as<Word>(_mm256_mul_epu32(as<__m256i>(a), as<__m256i>(splat(b))));
    }

    LANEWISE_INLINE static Control order(uint64_t a, uint64_t b, uint64_t c, uint64_t d) {
        return Control{a, b, c, d};
    }

    LANEWISE_INLINE static Word permute(Word a, Control order) {
        return as<Word>(_mm256_permutexvar_epi64(as<__m256i>(order), as<__m256i>(a)));
    }
};

struct EightWords : curve25519::VectorWords<8> {
    LANEWISE_INLINE static Control load_bytes(const uint8_t* from) {
        return as<Control>(_mm512_maskz_cvtepu8_epi64(0xff, _mm_loadu_si64(from)));
    }

    LANEWISE_INLINE static Word add_low(Word sum, Word a, Word b) {
        return as<Word>(_mm512_madd52lo_epu64(Lanes::raw(sum), Lanes::raw(a), Lanes::raw(b)));
    }

    LANEWISE_INLINE static Word add_high(Word sum, Word a, Word b) {
        return as<Word>(_mm512_madd52hi_epu64(Lanes::raw(sum), Lanes::raw(a), Lanes::raw(b)));
    }

    LANEWISE_INLINE static Word small_product(Word a, uint64_t b) {
        return as<Word>(_mm512_maskz_mul_epu32(0xff, Lanes::raw(a), Lanes::raw(splat(b))));
    }

    class Picker {
    public:
        LANEWISE_INLINE explicit Picker(Control index) : index_(Lanes::raw(index)) {}

        LANEWISE_INLINE Word operator()(const uint64_t* row) const {
            return as<Word>(
                _mm512_permutex2var_epi64(Lanes::raw(load(row)), index_, Lanes::raw(load(row + 8))));
        }

        /// Lane i picks from rows(i): each index in turn is replaced by what it names.
        template <class Rows>
        [[nodiscard]] LANEWISE_INLINE Word each_from(Rows rows) const {
            __m512i picked = index_;
            LANEWISE_UNROLL
            for (size_t i = 0; i < 8; ++i) {
                picked = _mm512_mask2_permutex2var_epi64(Lanes::raw(load(rows(i))), picked,
                                                         static_cast<__mmask8>(pow2(i)),
                                                         Lanes::raw(load(rows(i) + 8)));
            }
            return as<Word>(picked);
        }

    private:
        __m512i index_;
    };
};

using FourLanes = curve25519::FusedField<FourWords>;
using EightLanes = curve25519::FusedField<EightWords>;

}  // namespace
}  // namespace lanewise::avx512

namespace lanewise::curve25519 {

constinit const Design Design::avx512_four_way =
    make_design<lanewise::avx512::FourLanes, lanewise::avx512::EightLanes>("cell-ifma");
constinit const LaneKernels LaneKernels::avx512 =
    make_lane_kernels<lanewise::avx512::EightLanes>(Backend::avx512);

}  // namespace lanewise::curve25519
