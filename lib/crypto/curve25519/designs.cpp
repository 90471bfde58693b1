#include "crypto/curve25519/designs.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>

#include "base/dispatch.hpp"
#include "base/stopwatch.hpp"
#include "crypto/curve25519/sum.hpp"

namespace lanewise::curve25519 {
namespace {

constexpr unsigned calls_before_race = 1000;

/// The median counts, so that no busy or quiet moment decides.
constexpr size_t heats = 5;

template <class Trial>
const Design& winner(const std::vector<const Design*>& designs, Trial trial) {
    std::vector<std::array<uint64_t, heats>> times(designs.size());
    for (size_t heat = 0; heat < heats; ++heat) {
        for (size_t i = 0; i < designs.size(); ++i) {
            trial(*designs[i]);  // It brings the code into the caches, where it will be in use.
            const uint64_t start = ticks();
            trial(*designs[i]);
            times[i][heat] = ticks() - start;
        }
    }
    std::ranges::for_each(times, std::ranges::sort);
    return *designs[std::ranges::min_element(times, {}, [](const auto& t) { return t[heats / 2]; }) -
                    times.begin()];
}

}  // namespace

std::vector<const Design*> available_designs() {
    const Backend backend = active_backend();
    std::vector<const Design*> designs;
#ifdef __x86_64__
    if (backend == Backend::avx512) {
        designs.push_back(&Design::avx512_four_way);
    }
    if (backend != Backend::portable) {
        if (has_fma()) {
            designs.push_back(&Design::avx2_four_way_fma);
        }
        if (has_adx()) {
            designs.push_back(&Design::avx2_mulx);
        }
        designs.push_back(&Design::avx2_four_way);
        designs.push_back(&Design::avx2_paired);
    }
#endif
    designs.push_back(&Design::portable);
    return designs;
}

Design race_designs() {
    const std::vector<const Design*> designs = available_designs();
    PointBlock out;
    NumberBlock zeros = {};
    const Digits digits = {};
    // The work of a verification, with scalars that look random.
    const Number half_size = {{constants.d.word[0], constants.d.word[1]}};
    Sum sum(2);
    sum.add_base({{constants.d.word[2], constants.d.word[0], constants.d.word[1], 1}});
    sum.add({}, half_size, false);
    sum.add({}, half_size, true);
    return {"measured", winner(designs, [&](const Design& d) { d.ladder(out, zeros, zeros); }).ladder,
            winner(designs, [&](const Design& d) { d.base_multiple(out, digits); }).base_multiple,
            winner(designs, [&](const Design& d) { d.raise_two(zeros); }).raise_two,
            winner(designs, [&](const Design& d) { (void)sum.total_vartime(d); }).sum_vartime};
}

const Design& fastest_design() {
    struct Race {
        std::atomic<unsigned> calls = 0;
        std::once_flag run;
        Design result = {};
    };
    static std::array<Race, 3> races;

    const Backend backend = active_backend();
    Race& race = races.at(static_cast<size_t>(backend));
    if (backend == Backend::portable || (race.calls.load(std::memory_order_relaxed) < calls_before_race &&
                                         ++race.calls < calls_before_race)) {
        return *available_designs().front();
    }
    std::call_once(race.run, [&] { race.result = race_designs(); });
    return race.result;
}

const LaneKernels& lane_kernels() {
    return has_fma() ? dispatch<LaneKernels>() : LaneKernels::portable;
}

}  // namespace lanewise::curve25519
