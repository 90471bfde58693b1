// What a run has done.
#pragma once

#include <array>

#include "analysis/factor/queue.hpp"

namespace lanewise::cofactor {

/// What becomes of a pair.
enum class Fate : uint8_t { relation, not_smooth, beyond_mfb, given_up, not_coprime };
inline constexpr auto fate_names =
    std::to_array<std::string_view>({"relation", "not_smooth", "beyond_mfb", "given_up", "not_coprime"});

/// The work outside the queue's attempts.
enum class Stage : uint8_t { norms, trial_division, checks };
inline constexpr auto stage_names = std::to_array<std::string_view>({"norms", "trial_division", "checks"});

struct Tally {
    std::array<uint64_t, fate_names.size()> fates{};
    std::array<double, stage_names.size()> stage_seconds{};
    double seconds = 0;  ///< In all, summed over the threads.
    factor::Usage usage;

    [[nodiscard]] uint64_t relations() const { return fates[static_cast<size_t>(Fate::relation)]; }

    void operator+=(const Tally& other) {
        std::ranges::transform(fates, other.fates, fates.begin(), std::plus());
        std::ranges::transform(stage_seconds, other.stage_seconds, stage_seconds.begin(), std::plus());
        seconds += other.seconds;
        usage += other.usage;
    }
};

}  // namespace lanewise::cofactor
