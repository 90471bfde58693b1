#include "avx2/lanes.hpp"
#include "crypto/qcbits/make_kernels.hpp"

namespace lanewise::avx2 {

/// crypto/qcbits/product.hpp has the contract.
struct Multiplier {
    using Wide [[gnu::vector_size(16)]] = uint64_t;

    LANEWISE_INLINE static Wide even(Wide a, uint64_t b) {
        return as<Wide>(_mm_clmulepi64_si128(as<__m128i>(a), _mm_set1_epi64x(as<long long>(b)), 0));
    }
    LANEWISE_INLINE static Wide odd(Wide a, uint64_t b) {
        return as<Wide>(_mm_clmulepi64_si128(as<__m128i>(a), _mm_set1_epi64x(as<long long>(b)), 1));
    }
};

}  // namespace lanewise::avx2

namespace lanewise::qcbits {

constinit const Kernels Kernels::avx2 = make_kernels<avx2::Lanes, avx2::Multiplier>();

}  // namespace lanewise::qcbits
