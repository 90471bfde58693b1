#include "analysis/bada55/make_kernels.hpp"
#include "analysis/bada55/make_residue_kernels.hpp"
#include "avx512/keccak_lanes.hpp"

namespace lanewise::bada55 {
namespace {

struct Halves {
    using Word = lanewise::avx512::Lanes::Vec;

    LANEWISE_INLINE static Word product(Word a, Word b) {
        return Word(_mm512_mul_epu32(__m512i(a), __m512i(b)));
    }
};

}  // namespace

constinit const Kernels Kernels::avx512 = make_kernels<lanewise::avx512::EightKeccakLanes>();
constinit const ResidueKernels ResidueKernels::avx512 = make_residue_kernels<Halves>();

}  // namespace lanewise::bada55
