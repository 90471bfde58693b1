// What steps walks: the lanes of a CPU, or a GPU.
#pragma once

#include <functional>
#include <memory>

#include "analysis/rho/campaign.hpp"

namespace lanewise::rho {

/// A *walker* is its row, its history, and its coordinates, each in as many words as p has.
inline constexpr size_t walker_head = 2;

[[nodiscard]] size_t walker_words(const Campaign& campaign);
[[nodiscard]] std::vector<uint64_t> walker_at(const Campaign& campaign, const Element& regular,
                                              const Heading<uint64_t>& heading);
[[nodiscard]] Element element_of(const Campaign& campaign, std::span<const uint64_t> walker);

/// A walk that has ended, and whose slot needs a new one before the next run.
struct Arrival {
    uint64_t slot;
    uint64_t key;
    uint64_t mark;  ///< Or `stuck`, if it has met a special case of the group law.

    static constexpr uint64_t stuck = UINT64_MAX;
};

struct Tally {
    uint64_t rounds = 0;
    uint64_t steps = 0;
    uint64_t discarded = 0;  ///< Of those steps, by looking ahead.
};

class Engine {
public:
    virtual ~Engine() = default;

    virtual void put(size_t slot, std::span<const uint64_t> walker) = 0;
    virtual void get(size_t slot, std::span<uint64_t> walker) = 0;

    /// Steps all slots for a few rounds, or none, and adds those that end to the list.
    virtual Tally run(std::vector<Arrival>& arrivals) = 0;
};

/// Makes an engine with so many slots, a multiple of `walk_multiple`.
using EngineMaker = std::function<std::unique_ptr<Engine>(const Campaign&, size_t slots)>;

/// How a field holds a number.
struct Limbs {
    size_t count;
    size_t radix;
    size_t r_bits;

    /// The limbs are `stride` apart.
    void split(arith::Words number, uint64_t* limbs, size_t stride = 1) const;
    void join(const uint64_t* limbs, std::span<uint64_t> number, size_t stride = 1) const;

    /// Those that a stepper is made from.
    [[nodiscard]] std::vector<uint64_t> constants_of(const Campaign& campaign) const;
    [[nodiscard]] std::vector<uint64_t> table_of(const Campaign& campaign) const;
};

/// The Frobenius walk's table: the map to the normal basis, and the one back.
[[nodiscard]] std::vector<uint64_t> maps_of(const Campaign& campaign, MapLayout layout);

}  // namespace lanewise::rho
