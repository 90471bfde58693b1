// Pairings on bn256 with twelve doubles.
#include "arith/lane_access.hpp"
#include "avx2/pairing_lanes.hpp"
#include "avx2/rounding_mode.hpp"
#include "crypto/pairing/interleaved_field.hpp"
#include "crypto/pairing/make_kernels.hpp"
#include "crypto/pairing/sliced_field.hpp"
#include "crypto/pairing/twelve_doubles.hpp"

namespace lanewise::avx2 {
namespace {

using FourDoubles [[gnu::vector_size(32)]] = double;

struct Reals : PairingLanes<FourDoubles> {
    LANEWISE_INLINE static Word real(double value) { return _mm256_set1_pd(value); }
    LANEWISE_INLINE static Word fused(Word a, Word b, Word c) { return _mm256_fmadd_pd(a, b, c); }

    /// For numbers below 2^52.
    LANEWISE_INLINE static Word from_bits(Bits whole) {
        return as<Word>(whole | as<Bits>(real(0x1p52))) - real(0x1p52);
    }

    LANEWISE_INLINE static std::int64_t to_whole(const Word& a, size_t lane) {
        return static_cast<std::int64_t>(arith::get_lane(a + real(rounder), lane) - as<uint64_t>(rounder));
    }

    /// The reciprocal is off by one part in 2^53 at most, so the remainder is within radix / 2 + 1.
    LANEWISE_INLINE static Word carry(Word& a, std::int64_t radix) {
        const auto divisor = static_cast<double>(radix);
        const Word quotient = fused(a, real(1 / divisor), real(rounder)) - real(rounder);
        a = fused(quotient, real(-divisor), a);
        return quotient;
    }

    LANEWISE_INLINE static Word negate_third(Word a) { return _mm256_xor_pd(a, Word{0, 0, -0.0, 0}); }

private:
    /// Near it, doubles are the integers.
    static constexpr double rounder = 0x3p51;
};

using Doubles = bn::TwelveDoubles<Reals>;

template <class Layout>
constexpr bn::Design make_design() {
    constexpr bn::Design d = bn::make_design<bn::Field<Layout>>("doubles");
    return {d.name,
            d.lanes,
            d.line_bytes,
            in_default_mode<d.miller>,
            in_default_mode<d.walk>,
            in_default_mode<d.multiply>,
            in_default_mode<d.final_power>};
}

constexpr bn::Design one = make_design<bn::InterleavedField<Doubles>>();
constexpr bn::Design many = make_design<bn::SlicedField<Doubles, 2>>();

}  // namespace
}  // namespace lanewise::avx2

namespace lanewise::bn {

constinit const Design Design::avx2_doubles = avx2::one;
constinit const Design Design::avx2_doubles_batch = avx2::many;

}  // namespace lanewise::bn
