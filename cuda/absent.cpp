#include "base/fail.hpp"
#include "cuda/device.hpp"

namespace lanewise::gpu {

std::unique_ptr<factor::Device> make_factor_device() {
    fail(Fault::bad_input, "this build has no CUDA; install nvcc and configure with -DLANEWISE_CUDA=ON");
}

}  // namespace lanewise::gpu
