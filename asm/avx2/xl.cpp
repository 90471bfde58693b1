#include "analysis/xl/cube_search.hpp"
#include "avx2/lanes.hpp"

namespace lanewise::avx2 {
namespace {

struct SearchLanes : Lanes {
    LANEWISE_INLINE static uint32_t zero_lanes(U16 v) {
        const __m256i zeros = raw(v == 0);
        return _mm_movemask_epi8(
            _mm_packs_epi16(_mm256_castsi256_si128(zeros), _mm256_extracti128_si256(zeros, 1)));
    }
};

/// One instruction adds the products of two inputs.
struct PairedRing : xl::PrimeRing<Lanes> {
    using Block = uint32_t;
    static constexpr size_t depth = 2;
    static constexpr size_t run = PrimeRing::run / depth;

    LANEWISE_INLINE static Block block(const xl::Field& /*field*/, const uint8_t* const* rows,
                                       size_t column) {
        return load<uint16_t>(rows[0] + column) * 0x10001U;
    }

    LANEWISE_INLINE static Operand pack(const Vec* in) {
        return {{as<U16>(_mm256_unpacklo_epi8(Lanes::raw(in[0]), Lanes::raw(in[1]))),
                 as<U16>(_mm256_unpackhi_epi8(Lanes::raw(in[0]), Lanes::raw(in[1])))}};
    }

    LANEWISE_INLINE static void add(Sum& sum, Block factors, const Operand& in) {
        LANEWISE_UNROLL
        for (size_t i = 0; i < 2; ++i) {
            sum.part[i] +=
                as<U16>(_mm256_maddubs_epi16(Lanes::raw(in.part[i]), Lanes::raw(Lanes::U32{} + factors)));
        }
    }

    LANEWISE_INLINE static Vec output(const Sum& sum, size_t /*i*/) {
        return as<Vec>(_mm256_packus_epi16(residues(sum.part[0]), residues(sum.part[1])));
    }

private:
    /// Of a folded sum.
    LANEWISE_INLINE static __m256i residues(U16 a) {
        return Lanes::raw(a -
                          31 * as<U16>(_mm256_mulhi_epu16(Lanes::raw(a), _mm256_set1_epi16(65536 / 31 + 1))));
    }
};

}  // namespace
}  // namespace lanewise::avx2

namespace lanewise::xl {

constinit const Kernels Kernels::avx2 =
    make_kernels<lanewise::avx2::SearchLanes, lanewise::avx2::PairedRing>();

}  // namespace lanewise::xl
