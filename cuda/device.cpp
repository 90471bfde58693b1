#include "cuda/device.hpp"

#include <mutex>

#include "cuda/runtime.hpp"
#include "cuda/stream_device.hpp"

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

}  // namespace lanewise::gpu
