// The way to a GPU. A build without CUDA has it too, and says so when it is used.
#pragma once

#include "analysis/bada55/procedure.hpp"
#include "analysis/factor/device.hpp"
#include "analysis/rho/crew.hpp"

namespace lanewise::gpu {

/// On the first GPU that CUDA shows. Throws Error if there is none, or if it fails factor::check_device.
[[nodiscard]] std::unique_ptr<factor::Device> make_factor_device();

/// The same for walks. Each engine that it makes is preceded by rho::check_engines.
[[nodiscard]] rho::Workers make_walkers();

/// The same for seeds. It first compares some with the CPU.
[[nodiscard]] bada55::Accelerator make_seed_finder();

}  // namespace lanewise::gpu
