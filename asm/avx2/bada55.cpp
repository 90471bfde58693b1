#include "analysis/bada55/make_kernels.hpp"
#include "analysis/bada55/make_residue_kernels.hpp"
#include "avx2/lanes.hpp"

namespace lanewise::bada55 {
namespace {

struct Halves {
    using Word = lanewise::avx2::Lanes::Vec;

    LANEWISE_INLINE static Word product(Word a, Word b) {
        return Word(_mm256_mul_epu32(__m256i(a), __m256i(b)));
    }
};

struct FourKeccakLanes : arith::PlainKeccakLane<Halves, Halves::Word> {
    /// In theta the sum of the last two serves five lanes.
    LANEWISE_INLINE static Word xor3(Word a, Word b, Word c) { return a ^ (b ^ c); }

    /// A rotation takes two shifts, for which there are few ports. Some need less.
    template <int N>
    LANEWISE_INLINE static Word rotate(Word x) {
        if constexpr (N != 0 && N % 8 == 0) {
            constexpr uint64_t low = std::rotl(uint64_t{0x0706050403020100}, N);
            constexpr uint64_t high = low + 0x0808080808080808;
            return Word(_mm256_shuffle_epi8(__m256i(x), __m256i(Word{low, high, low, high})));
        } else {
            return N == 1 ? (x + x) | x >> 63 : PlainKeccakLane::rotate<N>(x);
        }
    }
};

}  // namespace

constinit const Kernels Kernels::avx2 = make_kernels<FourKeccakLanes>();
constinit const ResidueKernels ResidueKernels::avx2 = make_residue_kernels<Halves>();

}  // namespace lanewise::bada55
