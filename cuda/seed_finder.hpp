// The GPU marks the stretches of seeds that have a wanted one, and the CPU hashes those again.
#pragma once

#include <mutex>

#include "analysis/bada55/hashes.hpp"
#include "analysis/bada55/procedure.hpp"
#include "base/fail.hpp"
#include "cuda/seed_kernel.hpp"

namespace lanewise::gpu {

/// Threads take turns at it, and count points meanwhile.
template <class Runtime>
class SeedFinder {
public:
    [[nodiscard]] bada55::Indices find(const bada55::SeedJob& job, uint64_t first, uint64_t end) {
        bada55::Indices found;
        while (first != end) {
            const uint64_t count = lesser(end - first, most_threads * seeds_in_thread);
            for (const uint64_t at : marked(job, first, count)) {
                const uint64_t last = first + lesser(at + seeds_in_thread, count);
                std::ranges::copy(bada55::find_seeds(job, first + at, last), std::back_inserter(found));
            }
            first += count;
        }
        return found;
    }

private:
    static constexpr size_t most_threads = size_t{1} << 20;

    [[nodiscard]] bada55::Indices marked(const bada55::SeedJob& job, uint64_t first, uint64_t count) {
        const std::scoped_lock lock(mutex_);
        const size_t threads = ceil_div(count, seeds_in_thread);
        stream_.launch(SeedLaunch{job, first, threads, static_cast<uint8_t*>(device_.get())});
        stream_.download(host_.get(), device_.get(), threads);
        stream_.wait();
        bada55::Indices offsets;
        for (size_t thread = 0; thread < threads; ++thread) {
            if (static_cast<const uint8_t*>(host_.get())[thread] != 0) {
                offsets.push_back(thread * seeds_in_thread);
            }
        }
        return offsets;
    }

    std::mutex mutex_;
    typename Runtime::HostMemory host_{most_threads};
    typename Runtime::DeviceMemory device_{most_threads};
    typename Runtime::Stream stream_;
};

/// Throws Error unless it finds what the CPU does, where few stretches have a seed.
template <class Runtime>
[[nodiscard]] bada55::Accelerator checked_seed_finder() {
    const auto finder = std::make_shared<SeedFinder<Runtime>>();
    const bada55::SeedJob trial = bada55::Hash::at(1).job(Bytes(32, 0x5a), {0xf0ff, 0xd0ba});
    if (finder->find(trial, 0, 50'000) != bada55::find_seeds(trial, 0, 50'000)) {
        fail(Fault::system, "the GPU and the CPU disagree on the hashes of seeds");
    }
    return [finder](const bada55::SeedJob& job, uint64_t first, uint64_t end) {
        return finder->find(job, first, end);
    };
}

}  // namespace lanewise::gpu
