// The parameters of a walk, how they are chosen, and what to expect of them.
#pragma once

#include "analysis/dlp/searches.hpp"
#include "analysis/rho/frobenius.hpp"

namespace lanewise::rho {

using arith::Integer;
using dlp::Element;
using dlp::Search;

/// What to do about fruitless cycles.
enum class Cycles : uint8_t {
    avoid,   ///< An index that the last few steps have used is replaced, so that no short cycle can close.
    escape,  ///< The chapter's rule: look one step ahead, and now and then leave a cycle by doubling.
};

inline constexpr unsigned min_index_bits = 4;
inline constexpr unsigned max_index_bits = 11;
inline constexpr unsigned max_mark_bits = 40;
inline constexpr unsigned max_automorphisms = 2 * arith::Gf2m::max_degree;

/// With a search, it settles where each seed's trail ends.
struct Plan {
    uint64_t seed = 0;
    unsigned automorphisms = 1;  ///< m.
    unsigned index_bits = 0;     ///< The table has r = 2^index_bits points.
    unsigned mark_bits = 0;      ///< One point in 2^d is distinguished.
    unsigned history = 0;        ///< How many indices a walk remembers.
    Cycles cycles = Cycles::avoid;

    /// Unless it is 0, the walk is Frobenius's, and needs none of the last four. A point is then
    /// distinguished up to this weight, which has the parity of all weights.
    unsigned cutoff = 0;

    auto operator<=>(const Plan&) const = default;

    [[nodiscard]] bool is_frobenius() const { return cutoff != 0; }
    [[nodiscard]] Weights weights() const { return {automorphisms / 2, cutoff % 2}; }

    /// How many different steps a point may take.
    [[nodiscard]] uint64_t indices() const;

    /// On average.
    [[nodiscard]] uint64_t trail_steps() const;

    /// Its logarithm, rounded.
    [[nodiscard]] long trail_bits() const;

    /// Those of ecdlp-rho that ask for it.
    [[nodiscard]] std::string flags() const;
};

/// What a user may fix. The rest is chosen.
struct Wishes {
    std::optional<uint64_t> seed = {};
    std::optional<uint64_t> automorphisms = {};  ///< At most so many.
    std::optional<uint64_t> index_bits = {};
    std::optional<uint64_t> mark_bits = {};
    std::optional<Cycles> cycles = {};
    std::optional<uint64_t> cutoff = {};
    std::optional<uint64_t> walks = {};           ///< In each herd.
    std::optional<uint64_t> check_interval = {};  ///< The chapter's alpha.
    uint64_t memory = uint64_t{1} << 30;          ///< For distinguished points.
};

/// The herds that may take part.
struct Force {
    size_t herds = 1;
    size_t most_walks = 2048;  ///< In each.
};

/// How herds follow a plan. It changes no trail.
struct Pace {
    size_t herds;
    size_t walks;             ///< In each.
    uint64_t check_interval;  ///< The rounds between two looks for trapped walks.
    uint64_t slice_steps;     ///< The steps between two reports of a herd.
};

/// Without a force, the plan is for jobs that never meet, and so depends on no machine.
[[nodiscard]] Plan make_plan(const Search& search, const Wishes& wishes, const std::optional<Force>& force);

/// Whether make_plan could have made it from these wishes, with some force.
[[nodiscard]] bool honours(const Plan& plan, const Search& search, const Wishes& wishes);

[[nodiscard]] Pace make_pace(const Search& search, const Plan& plan, const Wishes& wishes,
                             const Force& force);

/// The mean number of steps to an answer, with so many walks in all.
[[nodiscard]] double expected_steps(const Search& search, const Plan& plan, double walks = 0);

/// The chance that an answer exists and yet has escaped so many pairs of steps, of trails that have ended.
[[nodiscard]] double chance_of_missing(const Search& search, const Plan& plan, double pairs);

/// A search that is not sure gives up at this chance.
inline constexpr double negligible_chance = 5e-13;

}  // namespace lanewise::rho
