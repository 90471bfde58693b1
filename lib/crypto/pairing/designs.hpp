// The choice among the representations. Which is fastest turns on how a CPU's multipliers compare, and no
// feature bit says that.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "crypto/pairing/kernels.hpp"

namespace lanewise::bn {

/// All that an operation needs to know. Every choice of kernels gives the same bytes.
struct Engine {
    const Parameters* curve;
    const Design* single;
    const Design* batch;
    const GroupKernels* groups;

    /// About how many single operations take as long as one on all lanes.
    double batch_cost;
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

/// Calls run(kernels, block, index) for all items, in the lanes of `batch` where that is faster. The block
/// has a copy of item index(lane) for each lane, which goes back. The last item fills the spare lanes.
template <class Item, class Kernels, class Run>
void in_lanes(const Engine& engine, std::span<Item> items, const Kernels& single, const Kernels& batch,
              Run run) {
    for (size_t first = 0; first < items.size();) {
        const size_t rest = items.size() - first;
        const Kernels& kernels = static_cast<double>(rest) > engine.batch_cost ? batch : single;
        const auto index = [&](size_t lane) { return std::min(first + lane, items.size() - 1); };
        Item block[most_lanes];
        for (size_t lane = 0; lane < kernels.lanes; ++lane) {
            block[lane] = items[index(lane)];
        }
        run(kernels, block, index);
        std::copy_n(block, std::min(rest, kernels.lanes), &items[first]);
        first += kernels.lanes;
    }
}

}  // namespace lanewise::bn
