#include "avx512/lanes.hpp"
#include "crypto/qcbits/make_kernels.hpp"

namespace lanewise::avx512 {

/// crypto/qcbits/product.hpp has the contract.
struct Multiplier {
    using Wide [[gnu::vector_size(64)]] = uint64_t;

    LANEWISE_INLINE static Wide even(Wide a, uint64_t b) {
        return as<Wide>(_mm512_clmulepi64_epi128(as<__m512i>(a), _mm512_set1_epi64(as<long long>(b)), 0));
    }
    LANEWISE_INLINE static Wide odd(Wide a, uint64_t b) {
        return as<Wide>(_mm512_clmulepi64_epi128(as<__m512i>(a), _mm512_set1_epi64(as<long long>(b)), 1));
    }
};

}  // namespace lanewise::avx512

namespace lanewise::qcbits {

constinit const Kernels Kernels::avx512 = make_kernels<avx512::Lanes, avx512::Multiplier>();

}  // namespace lanewise::qcbits
