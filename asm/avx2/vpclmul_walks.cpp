#include "analysis/rho/binary_passes.hpp"
#include "avx2/carryless.hpp"

namespace lanewise::avx2 {
namespace {

struct AtOnce {
    template <int Words>
    LANEWISE_INLINE static __m256i of(__m256i a, __m256i b) {
        return _mm256_clmulepi64_epi128(a, b, Words);
    }
};

}  // namespace
}  // namespace lanewise::avx2

constinit const lanewise::rho::BinaryKernels lanewise::rho::BinaryKernels::vpclmul_avx2 =
    binary_kernels<lanewise::avx2::Carryless<lanewise::avx2::AtOnce>>(Backend::avx2);
