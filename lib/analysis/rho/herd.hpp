// The walks of one thread. Each trail begins at a seed's start and ends at its first distinguished point, so
// no walk carries coefficients: the two trails that meet are walked again.
#pragma once

#include "analysis/rho/lane_engine.hpp"

namespace lanewise::rho {

/// The starts of one seed after another, at one step of a kernel each. It skips those that are not regular.
class Starts {
public:
    Starts(const Course& course, uint64_t first_seed);

    /// Returns the seed.
    uint64_t next(std::span<uint64_t> walker);

private:
    [[nodiscard]] bool load();
    [[nodiscard]] bool step();

    const Campaign& campaign_;
    LaneEngine engine_;
    uint64_t first_;  // The seed in the engine's first slot.
    size_t taken_ = Campaign::pool_size;
    bool loaded_ = false;
    std::vector<Arrival> ignored_;
};

/// A trail that was found in a fruitless cycle.
struct Trap {
    uint64_t seed;
    uint64_t age;
};

struct Harvest : Haul {
    uint64_t discarded = 0;
    std::vector<Trap> traps;
};

/// A *saved walk* is a seed, an age in steps, and a walker.
inline constexpr size_t saved_head = 2;

/// Throws Error unless these are whole saved walks that a kernel can take.
void check_saved_walks(const Campaign& campaign, std::span<const uint64_t> saved);

class Herd {
public:
    /// It goes on with the saved walks before it starts any. Without a maker it uses the CPU.
    Herd(const Course& course, const Pace& pace, uint64_t first_seed, std::span<const uint64_t> saved = {},
         const EngineMaker& maker = {});

    /// Takes a slice of steps, and adds them to the harvest.
    void run(Harvest& harvest);

    /// Gives up the trails that are too long, and with Cycles::escape, frees the trapped. `run` calls it at
    /// the pace's interval.
    void check(Harvest& harvest);

    void save(std::vector<uint64_t>& saved);

private:
    struct Trail {
        uint64_t seed;
        uint64_t birth;  ///< A round. It may have wrapped around below zero.
    };

    void restart(size_t slot);
    [[nodiscard]] bool free(size_t slot);

    const Campaign& campaign_;
    Pace pace_;
    std::unique_ptr<Engine> engine_;
    Starts starts_;
    std::vector<uint64_t> waiting_;  // Saved walks that have had no slot yet.
    std::vector<Trail> trails_;
    std::vector<uint64_t> walker_;
    std::vector<Arrival> arrivals_;
    uint64_t rounds_ = 0;
    uint64_t last_check_ = 0;
    uint64_t uncounted_starts_ = 0;
};

/// Throws Error unless some short trails on such an engine end where the plain twin's do.
void check_engines(const Campaign& campaign, const EngineMaker& maker);

}  // namespace lanewise::rho
