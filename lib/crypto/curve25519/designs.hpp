// The choice among the designs for single operations. No feature bit says which is fastest: that turns on how
// wide a CPU's vector units really are, and on how its two kinds of multiplier compare.
#pragma once

#include <vector>

#include "crypto/curve25519/kernels.hpp"

namespace lanewise::curve25519 {

/// Those that the active back end allows on this CPU, the likeliest winner first.
[[nodiscard]] std::vector<const Design*> available_designs();

/// Times each kernel of each of those on public inputs, and puts the winners together.
[[nodiscard]] Design race_designs();

/// The likeliest winner, until a process has asked so often that a race is worth its few milliseconds. From
/// then on, the result of that race. All designs give the same bytes.
[[nodiscard]] const Design& fastest_design();

/// The active back end's, unless the CPU has no fused multiply-add.
[[nodiscard]] const LaneKernels& lane_kernels();

/// Wipes what a kernel and its caller can have left below the current frame.
void wipe_kernel_stack() noexcept;

}  // namespace lanewise::curve25519
