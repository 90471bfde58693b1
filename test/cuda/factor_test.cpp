// The kernel's body and the host's queue, on the CPU; and with the tag [gpu], on a GPU.
#include "cuda/device.hpp"
#include "cuda/stream_device.hpp"
#include "support/attempts.hpp"

namespace lanewise::test {
namespace {

using arith::Integer;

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

        void wait() {
            for (const auto& step : std::exchange(steps_, {})) {
                step();
            }
        }

    private:
        std::vector<std::function<void()>> steps_;
    };
};

using HostDevice = gpu::StreamDevice<HostRuntime>;

constexpr gpu::StreamLimits small_limits = {.streams = 3, .tile_bytes = 1 << 13, .scratch_bytes = 1 << 18};

void check_long_batch(factor::Device& device, size_t count) {
    Rng rng(2);
    std::vector<Integer> numbers(count);
    std::ranges::generate(numbers, [&] { return Integer(random_integer(rng, 40 + rng.below(60)) | 1); });
    factor::CpuDevice portable(factor::FactorKernels::portable);
    const factor::Level level = level_of(factor::Method::ecm, 0);
    CHECK((attempt_all(device, numbers, level, 9) == attempt_all(portable, numbers, level, 9)));
}

}  // namespace

TEST_CASE("the kernel's body agrees with the portable back end", "[cuda]") {
    HostDevice device(small_limits);
    factor::CpuDevice portable(factor::FactorKernels::portable);
    check_against(device, portable);
}

TEST_CASE("a batch of many slices comes home in order", "[cuda]") {
    HostDevice device(small_limits);
    check_long_batch(device, 2001);
}

TEST_CASE("a stream has room for a warp of every program", "[cuda]") {
    const factor::Size& largest = std::end(gpu::FactorSizes::all)[-1];
    const factor::Program& longest = factor::program_of(factor::levels.size() - 1);
    CHECK(longest.multiples * largest.multiple_bytes <= gpu::StreamLimits().scratch_bytes);
}

TEST_CASE("a GPU agrees with the portable back end", "[.gpu]") {
    const std::unique_ptr<factor::Device> device = gpu::make_factor_device();
    factor::CpuDevice portable(factor::FactorKernels::portable);
    check_against(*device, portable);
    check_long_batch(*device, 400'001);
}

}  // namespace lanewise::test
