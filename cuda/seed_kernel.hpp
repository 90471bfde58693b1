// The body of the kernel that hashes seeds: one thread says whether any of its stretch is wanted.
#pragma once

#include "analysis/bada55/make_kernels.hpp"

namespace lanewise::gpu {

inline constexpr size_t seed_block_threads = 128;
inline constexpr size_t seeds_in_thread = 256;

struct SeedLaunch {
    bada55::SeedJob job;
    uint64_t first;
    size_t threads;
    uint8_t* marks;  ///< On the device, one for each thread.

    [[nodiscard]] size_t blocks() const { return ceil_div(threads, seed_block_threads); }
};

LANEWISE_INLINE void seed_thread(const SeedLaunch& launch, size_t thread) {
    if (thread < launch.threads) {
        const uint64_t first = launch.first + thread * seeds_in_thread;
        const uint64_t skipped =
            bada55::skip_seeds<arith::PlainKeccakLane<SeedLaunch>>(launch.job, first, seeds_in_thread);
        launch.marks[thread] = skipped < seeds_in_thread ? 1 : 0;
    }
}

}  // namespace lanewise::gpu
