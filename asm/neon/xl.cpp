#include "analysis/xl/cube_search.hpp"
#include "neon/register.hpp"

namespace lanewise::neon {
namespace {

struct SearchLanes : Register {
    LANEWISE_INLINE static uint32_t zero_lanes(U16 v) {
        return vaddvq_u16(vceqzq_u16(v) & U16{1, 2, 4, 8, 16, 32, 64, 128});
    }
};

}  // namespace
}  // namespace lanewise::neon

namespace lanewise::xl {

constinit const Kernels Kernels::neon =
    make_kernels<lanewise::neon::SearchLanes, PrimeRing<lanewise::neon::SearchLanes>>();

}  // namespace lanewise::xl
