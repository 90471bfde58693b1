#include "avx2/lanes.hpp"
#include "crypto/qcbits/make_kernels.hpp"

namespace lanewise::avx2 {

/// crypto/qcbits/product.hpp has the contract.
struct Multiplier {
    using Wide [[gnu::vector_size(16)]] = uint64_t;

    template <int I, int J>
    LANEWISE_INLINE static Wide multiply(Wide a, Wide b) {
        return as<Wide>(_mm_clmulepi64_si128(as<__m128i>(a), as<__m128i>(b), I + 16 * J));
    }
};

/// For qcbits::BarrelShifter.
class FineShift {
public:
    using Vec = Lanes::Vec;
    using U32 = Lanes::U32;

    LANEWISE_INLINE explicit FineShift(uint32_t distance)
        : down_((distance + 7 - Lanes::iota<U32>()) / 8),
          up_(32 - down_),
          sources_(distance + Lanes::iota<U32>()) {}

    LANEWISE_INLINE static Vec blend(Vec mask, Vec if_set, Vec if_clear) {
        return as<Vec>(_mm256_blendv_ps(as<__m256>(if_clear), as<__m256>(if_set), as<__m256>(mask)));
    }

    [[nodiscard]] LANEWISE_INLINE Vec shift(Vec low, Vec high) const {
        const __m256i lanes = _mm256_srlv_epi32(Lanes::raw(low), Lanes::raw(down_)) |
                              _mm256_sllv_epi32(Lanes::raw(high), Lanes::raw(up_));
        return as<Vec>(_mm256_permutevar8x32_epi32(lanes, Lanes::raw(sources_)));
    }

private:
    U32 down_;
    U32 up_;
    U32 sources_;
};

}  // namespace lanewise::avx2

namespace lanewise::qcbits {

constinit const Kernels Kernels::avx2 =
    make_kernels<avx2::Lanes, avx2::Multiplier, BarrelShifter<avx2::Lanes, avx2::FineShift>>();

}  // namespace lanewise::qcbits
