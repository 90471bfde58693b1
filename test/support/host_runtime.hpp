// Stands in for CUDA, and runs each kernel's threads on the CPU, the last first.
#pragma once

#include "cuda/seed_kernel.hpp"
#include "cuda/stream_device.hpp"
#include "cuda/walk_kernel.hpp"
#include "support/testing.hpp"

namespace lanewise::test {

/// Its streams do nothing until they are waited for, which is the latest that CUDA allows.
struct HostRuntime {
    class Memory {
    public:
        explicit Memory(size_t bytes) : words_(ceil_div(bytes, 8), 0xdeadbeefdeadbeef) {}
        void* get() { return words_.data(); }

    private:
        std::vector<uint64_t> words_;
    };

    using HostMemory = Memory;
    using DeviceMemory = Memory;

    class Stream {
    public:
        void upload(void* to, const void* from, size_t bytes) {
            steps_.emplace_back([=] { std::memcpy(to, from, bytes); });
        }

        void download(void* to, const void* from, size_t bytes) { upload(to, from, bytes); }

        void launch(const gpu::Launch& launch) {
            steps_.emplace_back([=] {
                for (size_t thread = launch.blocks() * gpu::block_threads; thread-- > 0;) {
                    gpu::FactorSizes::choose(
                        launch.size, [&]<size_t Limbs>() { gpu::factor_thread<Limbs>(launch, thread); });
                }
            });
        }

        void launch(const gpu::WalkLaunch& launch);

        void launch(const gpu::SeedLaunch& launch) {
            steps_.emplace_back([=] {
                for (size_t thread = launch.blocks() * gpu::seed_block_threads; thread-- > 0;) {
                    gpu::seed_thread(launch, thread);
                }
            });
        }

        void wait() {
            for (const auto& step : std::exchange(steps_, {})) {
                step();
            }
        }

    private:
        std::vector<std::function<void()>> steps_;
    };
};

}  // namespace lanewise::test
