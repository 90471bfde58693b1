#include "nfs/options.hpp"

#include "base/threads.hpp"
#include "cuda/device.hpp"

namespace lanewise::nfs {

/// Each thread holds a few MiB, and with a GPU some tens.
unsigned Options::threads() const {
    return static_cast<unsigned>(std::min<uint64_t>(thread_limit.value_or(available_cpus()), cuda ? 3 : 64));
}

io::TextBlocks::Shape Options::shape(size_t least) const {
    constexpr size_t mib = size_t{1} << 20;
    return {threads(), least, cuda ? 3 * mib : std::min(mib / 2, 4 * mib / threads())};
}

std::unique_ptr<factor::Device> Options::make_device() const {
    return cuda ? gpu::make_factor_device() : std::make_unique<factor::CpuDevice>();
}

}  // namespace lanewise::nfs
