#include "analysis/xl/cube_search.hpp"

namespace lanewise::xl {
namespace {

/// Compilers compare wider vectors lane by lane.
struct NarrowLanes : arith::BasicLanes<16> {
    LANEWISE_INLINE static uint32_t zero_lanes(U16 v) {
        const uint64_t bits = fold(as<Vec>(as<U16>(v == 0) & U16{1, 2, 4, 8, 16, 32, 64, 128}));
        return static_cast<uint32_t>(bits * 0x0001000100010001 >> 48);
    }
};

}  // namespace

constinit const Kernels Kernels::portable = make_kernels<NarrowLanes, PrimeRing<NarrowLanes>>();

}  // namespace lanewise::xl
