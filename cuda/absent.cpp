#include "base/fail.hpp"
#include "cuda/device.hpp"

namespace lanewise::gpu {
namespace {

[[noreturn]] void fail_absent() {
    fail(Fault::bad_input, "this build has no CUDA; install nvcc and configure with -DLANEWISE_CUDA=ON");
}

}  // namespace

std::unique_ptr<factor::Device> make_factor_device() {
    fail_absent();
}

bada55::Accelerator make_seed_finder() {
    fail_absent();
}

rho::Workers make_walkers() {
    fail_absent();
}

}  // namespace lanewise::gpu
