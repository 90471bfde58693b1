// The way to a GPU. A build without CUDA has it too, and says so when it is used.
#pragma once

#include "analysis/factor/device.hpp"

namespace lanewise::gpu {

/// On the first GPU that CUDA shows. Throws Error if there is none, or if it fails factor::check_device.
[[nodiscard]] std::unique_ptr<factor::Device> make_factor_device();

}  // namespace lanewise::gpu
