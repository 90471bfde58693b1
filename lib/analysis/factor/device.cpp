#include "analysis/factor/device.hpp"

#include "analysis/factor/programs.hpp"
#include "analysis/factor/queue.hpp"
#include "analysis/factor/wide.hpp"
#include "base/dispatch.hpp"
#include "base/fail.hpp"
#include "base/stopwatch.hpp"

namespace lanewise::factor {
namespace {

const FactorKernels& fastest_kernels() {
#ifdef __x86_64__
    if (active_backend() == Backend::avx2 && has_fma()) {
        static const FactorKernels joined = [] {
            FactorKernels all = FactorKernels::avx2_fma;
            const FactorKernels& larger = FactorKernels::avx2;
            if (all.count + larger.count > max_sizes) {
                throw std::logic_error("the AVX2 kernels have more sizes than max_sizes");
            }
            std::copy_n(larger.sizes, larger.count, all.sizes + all.count);
            std::copy_n(larger.run, larger.count, all.run + all.count);
            all.count += larger.count;
            return all;
        }();
        return joined;
    }
#endif
    return dispatch<FactorKernels>();
}

}  // namespace

CpuDevice::CpuDevice() : CpuDevice(fastest_kernels()) {}

void CpuDevice::run(std::span<Batch> batches) {
    Stopwatch watch;
    for (Batch& batch : batches) {
        const Program& program = program_of(batch.level);
        const size_t lines =
            ceil_div(program.multiples * kernels_.sizes[batch.size].multiple_bytes, sizeof(Line));
        scratch_.resize(std::max(lines, scratch_.size()));
        kernels_.run[batch.size](program, batch.tiles, batch.count, scratch_.data());
        batch.seconds = watch.lap();
    }
}

void check_device(Device& device) {
    constexpr uint32_t count = 40;
    Queue queue(device);
    for (const Size& size : device.sizes()) {
        // Multiples of primes that about half of the attempts find, just below the size's limit.
        std::vector<Integer> numbers;
        Integer prime = 200'000;
        for (uint32_t i = 0; i < count; ++i) {
            mpz_nextprime(prime.get_mpz_t(), prime.get_mpz_t());
            numbers.emplace_back(prime * ((arith::power_of_two(size.bits) / prime - 2) | 1));
        }
        for (const Level level :
             {fermat_level, level_of(Method::p_minus_one, 0), level_of(Method::ecm, 20)}) {
            for (uint32_t i = 0; i < count; ++i) {
                queue.add(i, numbers[i], {level, i});
            }
            queue.run(true, [&](uint32_t i, const Integer& result) {
                if (result != run_wide(program_of(level), numbers[i], i)) {
                    fail(Fault::system, "the device gives wrong results at {} bits; use another back end",
                         size.bits);
                }
            });
        }
    }
}

}  // namespace lanewise::factor
