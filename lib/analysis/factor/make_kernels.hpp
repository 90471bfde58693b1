// Instantiates FactorKernels for a back end.
#pragma once

#include "analysis/factor/tile_work.hpp"
#include "arith/interleaved.hpp"
#include "arith/lazy_ring.hpp"
#include "arith/word_ring.hpp"

namespace lanewise::factor {

template <class Ring>
void run_in_lanes(const Program& program, uint64_t* tiles, size_t count, void* scratch) {
    for (size_t first = 0; first < count; first += Ring::lanes) {
        TileWork<Ring>::run(program, tiles, first, {static_cast<Multiple<Ring>*>(scratch)});
    }
}

/// L is a lane type.
template <class L>
void find_suspects(uint64_t* suspects, size_t blocks, const uint32_t* digits, size_t size,
                   const uint32_t* weights, size_t stride, uint32_t limit) {
    using U32 = typename L::U32;
    constexpr size_t lanes = sizeof(U32) / 4;
    for (size_t block = 0; block < blocks; ++block, weights += trial_block) {
        U32 sums[trial_block / lanes] = {};
        for (size_t i = 0; i < size; ++i) {
            unrolled<trial_block / lanes>([&]<size_t J>() LANEWISE_INLINE_LAMBDA {
                sums[J] += digits[i] * load<U32>(weights + i * stride + J * lanes);
            });
        }
        uint64_t found = 0;
        unrolled<trial_block / lanes>([&]<size_t J>() LANEWISE_INLINE_LAMBDA {
            found |= uint64_t{L::which_at_most(sums[J], limit)} << J * lanes;
        });
        suspects[block] = found;
    }
}

template <class L, class... Rings>
consteval FactorKernels make_factor_kernels() {
    static_assert(((tile_lanes % Rings::lanes == 0) && ...));
    return {L::backend,
            sizeof...(Rings),
            {Size{TileWork<Rings>::bits, TileWork<Rings>::words, Rings::lanes, sizeof(Multiple<Rings>)}...},
            {run_in_lanes<Rings>...},
            find_suspects<L>};
}

}  // namespace lanewise::factor
