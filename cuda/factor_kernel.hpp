// The body of the factoring kernel: one thread makes one attempt on one number.
#pragma once

#include "analysis/factor/tile_work.hpp"
#include "cuda/ring.hpp"

namespace lanewise::gpu {

inline constexpr size_t block_threads = 64;

/// Its pointers, and the program's, are the device's.
struct Launch {
    factor::Program program;
    size_t size;  ///< An index of FactorSizes.
    size_t count;
    uint64_t* tiles;
    void* scratch;

    [[nodiscard]] size_t blocks() const { return ceil_div(count, block_threads); }
};

template <size_t Limbs>
LANEWISE_INLINE void factor_thread(const Launch& launch, size_t thread) {
    if (thread < launch.count) {
        const size_t first = thread / warp_size * warp_size * launch.program.multiples + thread % warp_size;
        factor::TileWork<Ring<Limbs>>::run(
            launch.program, launch.tiles, thread,
            {static_cast<factor::Multiple<Ring<Limbs>>*>(launch.scratch) + first});
    }
}

template <size_t... Limbs>
struct Sizes {
    static constexpr factor::Size all[] = {{factor::TileWork<Ring<Limbs>>::bits,
                                            factor::TileWork<Ring<Limbs>>::words, warp_size,
                                            warp_size * sizeof(factor::Multiple<Ring<Limbs>>)}...};

    /// Calls action<Limbs>() for one of them.
    template <class Action>
    static void choose(size_t size, Action action) {
        size_t index = 0;
        ((index++ == size ? action.template operator()<Limbs>() : void()), ...);
    }
};

using FactorSizes = Sizes<2, 3, 4, 5, 6, 9, 13>;

}  // namespace lanewise::gpu
