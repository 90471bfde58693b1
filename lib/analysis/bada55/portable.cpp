#include "analysis/bada55/make_kernels.hpp"
#include "analysis/bada55/make_residue_kernels.hpp"

namespace lanewise::bada55 {
namespace {

struct Halves {
    using Word = uint64_t;

    LANEWISE_INLINE static Word product(Word a, Word b) { return (a & UINT32_MAX) * (b & UINT32_MAX); }
};

}  // namespace

constinit const Kernels Kernels::portable = make_kernels<arith::PlainKeccakLane<void>>();
constinit const ResidueKernels ResidueKernels::portable = make_residue_kernels<Halves>();

}  // namespace lanewise::bada55
