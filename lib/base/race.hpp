// Choosing among kernels by timing them, where no feature bit says which is fastest.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <mutex>
#include <vector>

#include "base/stopwatch.hpp"
#include "lanewise/backend.hpp"

namespace lanewise {

/// Of those that can run, the likeliest winner first. With IFMA that is far ahead on every CPU, but may lose
/// a short race while its units wake up, so it runs alone.
template <class Entrant>
std::vector<Entrant> contenders(const std::vector<Entrant>& available) {
    return active_backend() == Backend::avx512 ? std::vector{available.front()} : available;
}

/// The one for which trial(entrant) is fastest. The median counts, so that no busy or quiet moment decides.
/// The favourite, if any, must be beaten by a sixteenth.
template <class Entrant, class Trial>
const Entrant& winner(const std::vector<const Entrant*>& entrants, Trial trial,
                      const Entrant* favourite = nullptr) {
    constexpr std::size_t heats = 5;
    std::vector<std::array<std::uint64_t, heats>> times(entrants.size());
    for (std::size_t heat = 0; heat < heats && entrants.size() > 1; ++heat) {
        for (std::size_t i = 0; i < entrants.size(); ++i) {
            trial(*entrants[i]);  // It brings the code into the caches, where it will be in use.
            const std::uint64_t start = ticks();
            trial(*entrants[i]);
            times[i][heat] = (ticks() - start) * (entrants[i] == favourite ? 15 : 16);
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
