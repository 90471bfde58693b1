// The kernel's body and the host's queue, on the CPU; and with the tag [gpu], on a GPU.
#include "cuda/device.hpp"
#include "support/attempts.hpp"
#include "support/host_runtime.hpp"

namespace lanewise::test {
namespace {

using arith::Integer;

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
