// Curve25519 on four doubles: for the coordinates of one operation, and for batches.
#include "avx2/four_words.hpp"
#include "avx2/rounding_mode.hpp"
#include "crypto/curve25519/make_kernels.hpp"
#include "crypto/curve25519/rounded_field.hpp"

namespace lanewise::avx2 {
namespace {

/// A Word holds the bits of doubles. All is exact, except where a comment speaks of rounding.
struct FourReals : FourWords {
    LANEWISE_INLINE static __m256d raw(Word a) { return as<__m256d>(a); }
    LANEWISE_INLINE static Word real(double value) { return as<Word>(_mm256_set1_pd(value)); }

    LANEWISE_INLINE static Word plus(Word a, Word b) { return as<Word>(raw(a) + raw(b)); }
    LANEWISE_INLINE static Word minus(Word a, Word b) { return as<Word>(raw(a) - raw(b)); }
    LANEWISE_INLINE static Word negative(Word a) { return as<Word>(-raw(a)); }
    LANEWISE_INLINE static Word times(Word a, Word b) { return as<Word>(raw(a) * raw(b)); }

    LANEWISE_INLINE static Word fused(Word a, Word b, Word c) {
        return as<Word>(_mm256_fmadd_pd(raw(a), raw(b), raw(c)));
    }

    /// Adds a * b to `sum`, and returns what the rounding has lost.
    LANEWISE_INLINE static Word add_rounded(Word& sum, Word a, Word b) {
        const Word before = sum;
        sum = fused(a, b, before);
        return fused(a, b, minus(before, sum));
    }

    /// The same as plus. The empty statement keeps the compiler from putting the sum off, and so from
    /// spilling.
    LANEWISE_INLINE static Word plus_now(Word a, Word b) {
        Word sum = plus(a, b);
        asm volatile("" : "+x"(sum));
        return sum;
    }

    /// Returns a as it is rounded when it is added to `rounder`, and leaves the rest.
    LANEWISE_INLINE static Word split(Word a, Word rounder, Word& rest) {
        const Word rounded = minus(plus(a, rounder), rounder);
        rest = minus(a, rounded);
        return rounded;
    }

    // Between a whole number below 2^52, and a double that is so many times a power of two.
    LANEWISE_INLINE static Word to_real(Word whole, double unit) {
        return minus(whole | real(0x1p52 * unit), real(0x1p52 * unit));
    }
    LANEWISE_INLINE static Word to_whole(Word a, double unit) {
        return plus(a, real(0x1p52 * unit)) % pow2(52);
    }
};

using Field = curve25519::RoundedField<FourReals>;

constexpr auto one = curve25519::make_design<Field>("cell-fma");
constexpr auto many = curve25519::make_lane_kernels<Field>(Backend::avx2);

constexpr curve25519::Design design = {one.name, in_default_mode<one.ladder>,
                                       in_default_mode<one.base_multiple>, in_default_mode<one.raise_two>,
                                       in_default_mode<one.sum_vartime>};

constexpr curve25519::LaneKernels lane_kernels = {many.backend,
                                                  in_default_mode<many.ladder>,
                                                  in_default_mode<many.raise>,
                                                  in_default_mode<many.add_multiples>,
                                                  in_default_mode<many.sum_multiples>,
                                                  in_default_mode<many.add>,
                                                  in_default_mode<many.twice>,
                                                  in_default_mode<many.normalize>,
                                                  in_default_mode<many.to_entries>};

}  // namespace
}  // namespace lanewise::avx2

namespace lanewise::curve25519 {

constinit const Design Design::avx2_four_way_fma = lanewise::avx2::design;
constinit const LaneKernels LaneKernels::avx2 = lanewise::avx2::lane_kernels;

}  // namespace lanewise::curve25519
