#include "bench/harness.hpp"

#include <algorithm>
#include <chrono>
#include <numeric>

#include "base/fail.hpp"
#include "base/stopwatch.hpp"
#include "lanewise/random.hpp"

#if defined(LANEWISE_HAVE_LIBMCELIECE) || defined(LANEWISE_HAVE_LIB25519)
#include <randombytes.h>

/// These peers get the generator that we use, so that it is no part of the comparison.
extern "C" void randombytes(void* out, long long size) {  // NOLINT(readability-inconsistent-*)
    lanewise::system_random({static_cast<std::uint8_t*>(out), static_cast<std::size_t>(size)});
}
#endif

namespace lanewise::bench {
namespace {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

/// A turn is long enough that all but its first few runs find their data in the cache.
constexpr Seconds turn_length(0.002);

}  // namespace

std::vector<Timing> measure(const Case& c, const std::vector<Implementation>& implementations,
                            double seconds) {
    std::vector<std::vector<std::uint64_t>> samples(implementations.size());
    const Clock::time_point start = Clock::now();
    const std::uint64_t start_ticks = ticks();
    for (size_t round = 0; round < c.least_runs || Clock::now() - start < Seconds(seconds); ++round) {
        for (size_t i = 0; i < implementations.size(); ++i) {
            const Clock::time_point turn = Clock::now();
            do {
                const std::uint64_t before = ticks();
                implementations[i].run();
                samples[i].push_back(ticks() - before);
            } while (Clock::now() - turn < turn_length);
        }
    }
    const double ns_per_tick =
        1e9 * Seconds(Clock::now() - start).count() / static_cast<double>(ticks() - start_ticks);

    std::vector<Timing> timings;
    for (std::vector<std::uint64_t>& times : samples) {
        std::ranges::sort(times);
        const auto quartile = [&](size_t k) {
            return static_cast<double>(times[times.size() * k / 4]) / static_cast<double>(c.units);
        };
        const double mean =
            std::accumulate(times.begin(), times.end(), 0.0) / static_cast<double>(times.size() * c.units);
        timings.push_back(
            {quartile(2), quartile(1), quartile(3), mean, quartile(2) * ns_per_tick, times.size()});
    }
    return timings;
}

void require(bool agrees, std::string_view what) {
    if (!agrees) {
        fail(Fault::system, "{} gives a wrong result, so it is not timed", what);
    }
}

}  // namespace lanewise::bench
