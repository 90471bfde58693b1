#include "analysis/rho/passes.hpp"
#include "avx2/multiplier.hpp"

namespace lanewise::avx2 {
namespace {

struct Walking : LimbMultiplier<> {
    LANEWISE_INLINE static uint32_t signs(Word word) {
        return static_cast<uint32_t>(_mm256_movemask_pd(as<__m256d>(word)));
    }

    /// Plain loads are faster than the gather instruction.
    LANEWISE_INLINE static void gather(Word& a, Word& b, const uint64_t* table, const size_t* offsets) {
        const auto every_other = [&](const size_t* first) LANEWISE_INLINE_LAMBDA {
            return _mm256_set_m128i(load<__m128i>(table + first[2]), load<__m128i>(table + first[0]));
        };
        const __m256i even = every_other(offsets);
        const __m256i odd = every_other(offsets + 1);
        a = as<Word>(_mm256_unpacklo_epi64(even, odd));
        b = as<Word>(_mm256_unpackhi_epi64(even, odd));
    }
};

using rho::kernel_for;
using One = rho::Bundle<Walking, 1>;
using Two = rho::Bundle<Walking, 2>;

constexpr rho::Kernel kernels[] = {
    kernel_for<1, Two, 2>, kernel_for<1, Two, 3>, kernel_for<1, Two, 4>,   kernel_for<1, Two, 5>,
    kernel_for<1, Two, 6>, kernel_for<1, One, 7>, rho::folded_kernel<One>, kernel_for<1, One, 9>,
    kernel_for<2, Two, 2>, kernel_for<2, Two, 3>, kernel_for<2, One, 5>,   kernel_for<2, One, 9>,
};

}  // namespace
}  // namespace lanewise::avx2

constinit const lanewise::rho::WalkKernels lanewise::rho::WalkKernels::avx2 = {
    Backend::avx2, lanewise::avx2::kernels, sizeof lanewise::avx2::kernels / sizeof(Kernel)};
