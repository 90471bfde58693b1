#include "cuda/device.hpp"

#include <mutex>

#include "cuda/runtime.hpp"
#include "cuda/seed_finder.hpp"
#include "cuda/stream_device.hpp"
#include "cuda/walk_engine.hpp"

namespace lanewise::gpu {

std::unique_ptr<factor::Device> make_factor_device() {
    CudaRuntime::open_device();
    auto device = std::make_unique<StreamDevice<CudaRuntime>>();
    static std::mutex mutex;
    static bool checked = false;
    if (const std::scoped_lock lock(mutex); !checked) {
        factor::check_device(*device);
        checked = true;
    }
    return device;
}

bada55::Accelerator make_seed_finder() {
    CudaRuntime::open_device();
    return checked_seed_finder<CudaRuntime>();
}

rho::Workers make_walkers() {
    CudaRuntime::open_device();
    const rho::EngineMaker unchecked = [](const rho::Campaign& campaign, size_t slots) {
        return std::make_unique<WalkEngine<CudaRuntime>>(campaign, slots);
    };
    return {{.herds = 2, .most_walks = size_t{1} << 20}, [=](const rho::Campaign& campaign, size_t slots) {
                rho::check_engines(campaign, unchecked);
                return unchecked(campaign, slots);
            }};
}

}  // namespace lanewise::gpu
