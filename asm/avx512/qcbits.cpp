#include "avx512/lanes.hpp"
#include "crypto/qcbits/make_kernels.hpp"

namespace lanewise::avx512 {

/// crypto/qcbits/product.hpp has the contract.
struct Multiplier {
    using Wide [[gnu::vector_size(64)]] = uint64_t;

    template <int I, int J>
    LANEWISE_INLINE static Wide multiply(Wide a, Wide b) {
        return as<Wide>(_mm512_clmulepi64_epi128(as<__m512i>(a), as<__m512i>(b), I + 16 * J));
    }
};

/// crypto/qcbits/shifter.hpp has the contract. A whole step is two instructions: each lane moves by its
/// count modulo 64, and the turn takes those whose count is larger from the vector above.
class Shifter {
public:
    using Vec = Lanes::Vec;

    static constexpr size_t lookahead = 2;
    static constexpr size_t log_sweep = 2;

    LANEWISE_INLINE explicit Shifter(uint32_t distance)
        : counts_((distance + 7 - Lanes::iota<Vec>()) / 8), sources_(distance + Lanes::iota<Vec>()) {
        sources_ = Lanes::select(Lanes::splat(7), sources_, sources_ / 64);
    }

    LANEWISE_INLINE Vec push(Vec v) {
        const __m512i shifted = _mm512_shrdv_epi64(Lanes::raw(v), above_, Lanes::raw(counts_));
        const __m512i result = _mm512_permutex2var_epi64(shifted, Lanes::raw(sources_), shifted_above_);
        above_ = Lanes::raw(v);
        shifted_above_ = shifted;
        return as<Vec>(result);
    }

private:
    Vec counts_;
    Vec sources_;
    __m512i above_{};
    __m512i shifted_above_{};
};

}  // namespace lanewise::avx512

namespace lanewise::qcbits {

constinit const Kernels Kernels::avx512 = make_kernels<avx512::Lanes, avx512::Multiplier, avx512::Shifter>();

}  // namespace lanewise::qcbits
