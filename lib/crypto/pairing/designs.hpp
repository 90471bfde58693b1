// The choice among the representations. Which is fastest turns on how a CPU's multipliers compare, and no
// feature bit says that.
#pragma once

#include <vector>

#include "crypto/pairing/kernels.hpp"

namespace lanewise::bn {

/// All that an operation needs to know. Every choice of kernels gives the same bytes.
struct Engine {
    const Parameters* curve;
    const Design* single;
    const Design* batch;
    const GroupKernels* groups;
};

/// One for each representation that the active back end allows on this CPU, the likeliest winner first.
[[nodiscard]] std::vector<Engine> available_engines(pairing::Curve curve);

/// Times those on public inputs, and puts the winners together.
[[nodiscard]] Engine race_engines(pairing::Curve curve);

/// The likeliest winner, until a process has asked for so many pairings that a race is worth its few
/// milliseconds. From then on, the result of that race.
[[nodiscard]] Engine fastest_engine(pairing::Curve curve, size_t pairings = 0);

// The stack that is wiped after kernels with one lane, and after any. A test checks that it is enough.
inline constexpr size_t single_stack_bytes = size_t{64} << 10;
inline constexpr size_t batch_stack_bytes = size_t{192} << 10;

/// Calls run(kernels, first) for all items below `count`: in the lanes of `batch`, as far as they fill them.
template <class Kernels, class Run>
void in_lanes(size_t count, const Kernels& single, const Kernels& batch, Run run) {
    for (size_t first = 0; first < count;) {
        const Kernels& kernels = count - first >= batch.lanes ? batch : single;
        run(kernels, first);
        first += kernels.lanes;
    }
}

}  // namespace lanewise::bn
