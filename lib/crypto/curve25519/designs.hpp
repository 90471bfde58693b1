// The choice among the designs for single operations. No feature bit says which is fastest: that turns on how
// wide a CPU's vector units really are, and on how its two kinds of multiplier compare.
#pragma once

#include <vector>

#include "base/scratch.hpp"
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

// The stack that is wiped after a single operation, and after a batch. A test checks that it is enough.
inline constexpr size_t single_stack_bytes = size_t{16} << 10;
inline constexpr size_t batch_stack_bytes = size_t{48} << 10;

template <size_t Bytes = single_stack_bytes, class Work>
decltype(auto) leaving_no_trace(Work work) {
    return with_stack_wiped(Bytes, work);
}

}  // namespace lanewise::curve25519
