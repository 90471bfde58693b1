#include "analysis/rho/passes.hpp"
#include "avx512/multiplier.hpp"

namespace lanewise::avx512 {
namespace {

struct Walking : LimbMultiplier {
    LANEWISE_INLINE static uint32_t signs(Word word) { return _mm512_movepi64_mask(Lanes::raw(word)); }

    /// Plain loads are faster than the gather instruction.
    LANEWISE_INLINE static void gather(Word& a, Word& b, const uint64_t* table, const size_t* offsets) {
        const auto every_other = [&](const size_t* first) LANEWISE_INLINE_LAMBDA {
            __m512i pairs = _mm512_broadcast_i32x4(load<__m128i>(table + first[0]));
            pairs = _mm512_inserti32x4(pairs, load<__m128i>(table + first[2]), 1);
            pairs = _mm512_inserti32x4(pairs, load<__m128i>(table + first[4]), 2);
            return _mm512_inserti32x4(pairs, load<__m128i>(table + first[6]), 3);
        };
        const __m512i even = every_other(offsets);
        const __m512i odd = every_other(offsets + 1);
        a = as<Word>(_mm512_unpacklo_epi64(even, odd));
        b = as<Word>(_mm512_unpackhi_epi64(even, odd));
    }
};

using rho::kernel_for;
using One = rho::Bundle<Walking, 1>;
using Two = rho::Bundle<Walking, 2>;
using Four = rho::Bundle<Walking, 4>;

constexpr rho::Kernel kernels[] = {
    kernel_for<1, Four, 1>,  kernel_for<1, Four, 2>, kernel_for<1, Two, 3>, kernel_for<1, Two, 4>,
    rho::folded_kernel<Two>, kernel_for<1, Two, 5>,  kernel_for<2, Two, 1>, kernel_for<2, Two, 2>,
    kernel_for<2, Two, 3>,   kernel_for<2, One, 5>,
};

}  // namespace
}  // namespace lanewise::avx512

constinit const lanewise::rho::WalkKernels lanewise::rho::WalkKernels::avx512 = {
    Backend::avx512, lanewise::avx512::kernels, sizeof lanewise::avx512::kernels / sizeof(Kernel)};
