// Choosing among kernels by timing them, where no feature bit says which is fastest.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <mutex>
#include <vector>

#include "base/stopwatch.hpp"

namespace lanewise {

/// The one for which trial(entrant) is fastest. The median counts, so that no busy or quiet moment decides.
template <class Entrant, class Trial>
const Entrant& winner(const std::vector<const Entrant*>& entrants, Trial trial) {
    constexpr std::size_t heats = 5;
    std::vector<std::array<std::uint64_t, heats>> times(entrants.size());
    for (std::size_t heat = 0; heat < heats && entrants.size() > 1; ++heat) {
        for (std::size_t i = 0; i < entrants.size(); ++i) {
            trial(*entrants[i]);  // It brings the code into the caches, where it will be in use.
            const std::uint64_t start = ticks();
            trial(*entrants[i]);
            times[i][heat] = ticks() - start;
        }
    }
    std::ranges::for_each(times, std::ranges::sort);
    return *entrants[std::ranges::min_element(times, {}, [](const auto& t) { return t[heats / 2]; }) -
                     times.begin()];
}

/// A race that is run only once a process has done so much work that it is worth its time.
template <class Result>
class LateRace {
public:
    /// Null until the work adds up to `enough`, and from then on what race() has returned.
    template <class Race>
    const Result* after(std::size_t work, std::size_t enough, Race race) {
        if (done_.load(std::memory_order_relaxed) < enough && done_.fetch_add(work) + work < enough) {
            return nullptr;
        }
        std::call_once(run_, [&] { result_ = race(); });
        return &result_;
    }

private:
    std::atomic<std::size_t> done_ = 0;
    std::once_flag run_;
    Result result_ = {};
};

}  // namespace lanewise
