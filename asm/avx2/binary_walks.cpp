#include "analysis/rho/binary_passes.hpp"
#include "avx2/carryless.hpp"

namespace lanewise::avx2 {
namespace {

struct ByHalves {
    template <int Words>
    LANEWISE_INLINE static __m256i of(__m256i a, __m256i b) {
        return _mm256_set_m128i(
            _mm_clmulepi64_si128(_mm256_extracti128_si256(a, 1), _mm256_extracti128_si256(b, 1), Words),
            _mm_clmulepi64_si128(_mm256_castsi256_si128(a), _mm256_castsi256_si128(b), Words));
    }
};

}  // namespace
}  // namespace lanewise::avx2

constinit const lanewise::rho::BinaryKernels lanewise::rho::BinaryKernels::avx2 =
    binary_kernels<lanewise::avx2::Carryless<lanewise::avx2::ByHalves>>(Backend::avx2);
