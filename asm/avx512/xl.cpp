#include "analysis/xl/cube_search.hpp"
#include "avx512/lanes.hpp"

namespace lanewise::avx512 {
namespace {

struct SearchLanes : Lanes {
    LANEWISE_INLINE static uint32_t zero_lanes(U16 v) { return _mm512_testn_epi16_mask(raw(v), raw(v)); }
};

/// One instruction of VNNI adds the products of four inputs to sums of 32 bits.
struct DotRing : xl::PrimeRing<Lanes> {
    using U32 = Lanes::U32;
    using Block = uint32_t;

    struct Operand {
        U32 part[4];
    };

    using Sum = Operand;
    static constexpr size_t depth = 4;

    /// Then a folded sum is below 2048.
    static constexpr size_t run = 256;

    LANEWISE_INLINE static Block block(const xl::Field& /*field*/, const uint8_t* const* rows,
                                       size_t column) {
        return load<uint32_t>(rows[0] + column);
    }

    LANEWISE_INLINE static Operand pack(const Vec* in) {
        const auto low = [&](size_t k) LANEWISE_INLINE_LAMBDA {
            return _mm512_unpacklo_epi8(Lanes::raw(in[k]), Lanes::raw(in[k + 1]));
        };
        const auto high = [&](size_t k) LANEWISE_INLINE_LAMBDA {
            return _mm512_unpackhi_epi8(Lanes::raw(in[k]), Lanes::raw(in[k + 1]));
        };
        return {{as<U32>(_mm512_unpacklo_epi16(low(0), low(2))),
                 as<U32>(_mm512_unpackhi_epi16(low(0), low(2))),
                 as<U32>(_mm512_unpacklo_epi16(high(0), high(2))),
                 as<U32>(_mm512_unpackhi_epi16(high(0), high(2)))}};
    }

    /// With the intrinsic, gcc 12 copies each sum to another register and back.
    LANEWISE_INLINE static void add(Sum& sum, Block factors, const Operand& in) {
        const U32 all = U32{} + factors;
        LANEWISE_UNROLL
        for (size_t i = 0; i < 4; ++i) {
            U32 part = sum.part[i];
            asm("vpdpbusd %2, %1, %0" : "+v"(part) : "v"(in.part[i]), "v"(all));
            sum.part[i] = part;
        }
    }

    LANEWISE_INLINE static Vec output(const Sum& sum, size_t /*i*/) {
        return as<Vec>(
            _mm512_packus_epi16(residues(sum.part[0], sum.part[1]), residues(sum.part[2], sum.part[3])));
    }

private:
    /// Of folded sums.
    LANEWISE_INLINE static __m512i residues(U32 low, U32 high) {
        const __m512i both = _mm512_packus_epi32(Lanes::raw(low), Lanes::raw(high));
        return Lanes::raw(as<U16>(both) -
                          31 * as<U16>(_mm512_mulhi_epu16(both, _mm512_set1_epi16(65536 / 31 + 1))));
    }
};

}  // namespace
}  // namespace lanewise::avx512

namespace lanewise::xl {

constinit const Kernels Kernels::avx512 =
    make_kernels<lanewise::avx512::SearchLanes, lanewise::avx512::DotRing>();

}  // namespace lanewise::xl
