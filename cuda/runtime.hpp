// CUDA's memory and streams, as StreamDevice, WalkEngine and SeedFinder want them. Every failure throws
// Error.
#pragma once

#include <memory>

#include "cuda/factor_kernel.hpp"
#include "cuda/seed_kernel.hpp"
#include "cuda/walk_kernel.hpp"

struct CUstream_st;  // NOLINT(readability-identifier-naming)

namespace lanewise::gpu {

struct CudaRuntime {
    using Memory = std::unique_ptr<void, void (*)(void*)>;

    struct HostMemory : Memory {
        explicit HostMemory(size_t bytes);
    };

    struct DeviceMemory : Memory {
        explicit DeviceMemory(size_t bytes);
    };

    class Stream {
    public:
        Stream();

        void upload(void* to, const void* from, size_t bytes);
        void launch(const Launch& launch);
        void launch(const WalkLaunch& launch);
        void launch(const SeedLaunch& launch);
        void download(void* to, const void* from, size_t bytes);
        void wait();

    private:
        std::unique_ptr<CUstream_st, void (*)(CUstream_st*)> stream_;
    };

    static void open_device();
};

}  // namespace lanewise::gpu
