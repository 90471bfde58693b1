#include "analysis/wagner/forecast.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "analysis/wagner/worker.hpp"

namespace lanewise::wagner {
namespace {

// In seconds, on a core of today and a disk that writes 200 MB a second.
constexpr double per_entry = 6e-9;
constexpr double per_part = 2e-6;
constexpr double per_byte_in_memory = 0.3e-9;
constexpr double per_byte_on_disk = 5e-9;
constexpr double per_write = 4e-6;
constexpr double per_checkpoint = 10e-3;

/// Up to these, the work stays in the L2 cache.
constexpr double cached_entries = 20'000;
constexpr double cached_parts = 2048;

double real(size_t count) {
    return static_cast<double>(count);
}

/// One rank's, and 0 above the top level.
double list_bytes(const Levels& levels, size_t j, const Plan& plan) {
    return j == levels.size() ? 0
                              : real(ceil_div(levels[j].parts(), plan.ranks)) *
                                    real(region_bytes(levels[j], plan.is_on_disk));
}

/// The most is stored in a merge at the right edge of the tree, while a left sibling waits on each level
/// above.
double storage_bytes(const Levels& levels, const Plan& plan, size_t first_kept) {
    double most = 0;
    for (size_t j = 0; j < levels.size(); ++j) {
        double waiting = 0;
        for (size_t l = 0; l < levels.size(); ++l) {
            waiting += l > j || l >= first_kept ? list_bytes(levels, l, plan) : 0;
        }
        const double in = (j >= first_kept ? 1 : 2) * list_bytes(levels, j, plan);
        const double out = list_bytes(levels, j + 1, plan);
        const size_t slots = ceil_div(levels[j].parts(), plan.ranks);
        const double batch = real(ceil_div(slots, plan.batches)) / real(slots);
        // Each part of the new list may have begun a page.
        const double pages = out == 0 ? 0 : 4096 * real(ceil_div(levels[j + 1].parts(), plan.ranks));
        const double both =
            levels[j].form == Form::generated ? out : std::max(in + out * batch + pages, in * batch + out);
        most = std::max(most, waiting + std::min(both, in + out));
    }
    return most;
}

double working_bytes(const Levels& levels, const Plan& plan) {
    double tallies = 0;
    double round = 0;
    for (size_t j = 0; j < levels.size(); ++j) {
        // Those of two lists, and their copies for a checkpoint.
        tallies += levels[j].form == Form::generated ? 0 : 112 * real(levels[j].parts());
        const double all = list_bytes(levels, j, plan) * real(plan.ranks);
        const size_t inputs = levels[j == 0 ? 0 : j - 1].parts();
        round = std::max(round, all * std::min(1.0, real(parts_in_round) / real(inputs)));
    }
    // Entries for other ranks are copied to a growing outbox, and arrive in an inbox.
    const double mail = plan.ranks == 1 ? 0 : 3 * (real(plan.buffer_bytes) + round);
    return tallies + plan.threads * (real(Worker::Room(levels).bytes() + plan.buffer_bytes) + mail);
}

double seconds_to_join(const Level& level, double length, const Plan& plan) {
    const double parts = real(level.parts());
    const double misses = std::clamp(std::log2(length / parts / cached_entries) / 3, 0.0, 2.0);
    return (length * per_entry * (1 + misses) + parts * per_part) /
           std::min(parts, real(plan.ranks * plan.threads));
}

double seconds_to_store(const Level& level, double length, const Plan& plan) {
    if (level.form == Form::generated) {
        return 0;
    }
    const double parts = real(level.parts());
    const double bytes = length * real(level.stored_bytes);
    const double cores = real(plan.ranks * plan.threads);
    const double misses = std::clamp(std::log2(parts / cached_parts) / 3, 0.0, 2.0);
    const double sorting = length * per_entry * (0.5 + misses) / cores;
    if (!plan.is_on_disk) {
        return sorting + bytes * per_byte_in_memory / cores;
    }
    const double writes = parts * (bytes / real(plan.buffer_bytes) + real(plan.batches) * cores);
    return sorting + writes * per_write / cores + bytes * per_byte_on_disk / real(plan.ranks) +
           real(plan.batches) * per_checkpoint;
}

double seconds_for(const Levels& levels, const Forecast& f, const Plan& plan, size_t first_kept) {
    double seconds = 0;
    for (size_t j = 0; j < levels.size(); ++j) {
        const double store = seconds_to_store(levels[j], f.lengths[j], plan);
        const double join = seconds_to_join(levels[j], f.lengths[j], plan);
        const double lists = real(pow2(levels.size() - j));
        const double renewed = std::min(lists, j < first_kept ? real(pow2(first_kept - j)) : 1);
        seconds += lists * (store + join) + (f.runs - 1) * (renewed * store + std::max(renewed, 2.0) * join);
    }
    return seconds;
}

}  // namespace

std::vector<double> merged_lengths(const std::vector<double>& lengths, size_t key_bits) {
    std::vector<double> merged;
    for (size_t i = 0; i < lengths.size(); i += 2) {
        merged.push_back(lengths[i] * lengths[i + 1] * std::exp2(-real(key_bits)));
    }
    return merged;
}

double expected_runs(double solutions) {
    return -1 / std::expm1(-solutions);
}

Forecast forecast(const Traits& traits, const Plan& plan) {
    const Levels levels = lay_out(traits, plan.cuts, traits.is_generated() ? Phase::first : Phase::last);
    Forecast f;
    std::vector<double> lengths = traits.lengths;
    for (double& length : lengths) {
        length *= std::exp2(-real(levels[0].zero_bits));
    }
    f.all_runs = traits.choices;
    for (const Level& level : levels) {
        f.all_runs *= &level == levels.data() ? 1 : std::exp2(real(level.zero_bits * lengths.size() / 2));
        f.lengths.push_back(std::ranges::max(lengths));
        lengths = merged_lengths(lengths, level.part_bits + level.key_bits);
    }
    f.lengths[0] = traits.leaf_room(f.lengths[0]);
    f.solutions = lengths[0];
    // No search counts further, and the times stay finite.
    f.runs = std::min({expected_runs(f.solutions), f.all_runs, 1e100});
    f.seconds = seconds_for(levels, f, plan, traits.first_kept());

    const auto account = [&](const Levels& phase, size_t first_kept) {
        const double stored = storage_bytes(phase, plan, first_kept);
        f.memory =
            std::max(f.memory, traits.memory + working_bytes(phase, plan) + (plan.is_on_disk ? 0 : stored));
        // A checkpoint and the one that replaces it have a tally for each part of each list.
        const double tallies =
            std::accumulate(phase.begin(), phase.end(), 0.0, [](double sum, const Level& level) {
                return sum + (level.form == Form::generated ? 0 : 32 * real(level.parts()));
            });
        f.disk = plan.is_on_disk ? std::max(f.disk, stored + tallies + 16384) : 0;
    };
    account(levels, traits.first_kept());
    if (traits.is_generated()) {
        account(lay_out(traits, shortened(plan.cuts), Phase::last), levels.size());
    }
    return f;
}

}  // namespace lanewise::wagner
