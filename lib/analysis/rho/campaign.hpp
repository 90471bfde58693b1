// A search and a plan: the table, the starts, and the plain twin of the walk that the kernels take.
#pragma once

#include <array>

#include "analysis/dlp/draws.hpp"
#include "analysis/dlp/symmetry.hpp"
#include "analysis/rho/plan.hpp"
#include "analysis/rho/step.hpp"

namespace lanewise::rho {

/// The end of a trail.
struct Record {
    uint64_t seed;
    uint64_t fingerprint;  ///< Of the orbit of its distinguished point. It is never zero.

    auto operator<=>(const Record&) const = default;
};

/// What some stretch of walking has brought.
struct Haul {
    uint64_t steps = 0;   ///< A start counts as one.
    uint64_t length = 0;  ///< Of all the trails that have ended. Those that end early are the short ones.
    std::vector<Record> records = {};

    void add(const Haul& more) {
        steps += more.steps;
        length += more.length;
        records.insert(records.end(), more.records.begin(), more.records.end());
    }

    /// What each of its trails is credited with.
    [[nodiscard]] double mean_length(const Plan& plan) const {
        return std::min(
            static_cast<double>(length) / static_cast<double>(std::max<size_t>(records.size(), 1)),
            static_cast<double>(plan.trail_steps()));
    }
};

[[nodiscard]] inline uint64_t fingerprint_of(uint64_t key, uint64_t mark) {
    return std::max<uint64_t>(dlp::scramble(dlp::scramble(key) + mark), 1);
}

/// The element is a base + b target.
struct Place {
    Element element;
    Integer a = 0;
    Integer b = 0;
};

struct Position {
    Place place;
    Heading<uint64_t> heading;
};

/// An element is *regular* if its u has the highest degree. A kernel holds no others.
class Campaign {
public:
    /// Starts are made so many at a time.
    static constexpr size_t pool_size = 64;

    /// The longest cycle that Cycles::escape notices: the chapter's beta.
    static constexpr size_t longest_cycle = 32;

    /// The search is larger than dlp::widest_table. Throws Error if the plan does not fit it.
    Campaign(const Search& search, const Plan& plan);

    /// It is centred.
    [[nodiscard]] const Search& search() const { return search_; }
    [[nodiscard]] const Plan& plan() const { return plan_; }
    [[nodiscard]] const Rules& rules() const { return rules_; }
    [[nodiscard]] const std::vector<Place>& rows() const { return rows_; }

    /// The powers of the root of unity by which a rotation shows; or a binary curve's a and reciprocal.
    [[nodiscard]] const std::vector<Integer>& constants() const { return constants_; }

    /// If the plan is for it.
    [[nodiscard]] const FrobeniusWalk& frobenius() const { return frobenius_.value(); }

    [[nodiscard]] bool is_regular(const Element& element) const;

    /// x and y; or u1, u0, v1 and v0.
    [[nodiscard]] std::vector<Integer> coordinates_of(const Element& regular) const;
    [[nodiscard]] Element element_at(std::span<const Integer> coordinates) const;

    [[nodiscard]] Place start(uint64_t seed) const;

    /// Those of a pool, from this seed on.
    [[nodiscard]] std::vector<Element> starts(uint64_t first) const;

    /// The row that leads from a seed's start to that of the seed one pool later.
    [[nodiscard]] uint64_t row_to_next_start(uint64_t seed) const;

    /// With no history. Nothing unless it is regular.
    [[nodiscard]] std::optional<Position> position_at(Place place) const;

    /// Takes one step of an adding walk that is not discarded. Returns false if that ends the trail, at no
    /// regular element.
    [[nodiscard]] bool advance(Position& position) const;

    /// The double of the least point of the cycle, if it is in a short one.
    [[nodiscard]] std::optional<Position> way_out(Position position) const;

    /// The distinguished point of a seed's trail, if it has one.
    [[nodiscard]] std::optional<Position> replay(uint64_t seed) const;
    [[nodiscard]] std::optional<Record> record_of(uint64_t seed) const;

    /// The verified logarithm, if the two trails meet and that tells it.
    [[nodiscard]] std::optional<Integer> resolve(uint64_t first, uint64_t second) const;

private:
    [[nodiscard]] Integer shortened(const Integer& k) const;
    [[nodiscard]] Place place_at(const Integer& a, const Integer& b) const;
    [[nodiscard]] Place after_strides(const Integer& count) const;
    [[nodiscard]] Place add(const Place& x, const Place& y) const;
    [[nodiscard]] Place negate(const Place& x) const;
    [[nodiscard]] Heading<uint64_t> locate(const Element& regular) const;
    [[nodiscard]] Heading<uint64_t> locate_binary(const Element& regular) const;
    [[nodiscard]] std::optional<Position> replay_frobenius(Place place) const;
    [[nodiscard]] uint64_t offset_of(uint64_t seed) const;
    [[nodiscard]] bool wraps(uint64_t seed, uint64_t later) const;
    [[nodiscard]] std::array<Place, 2> hops(uint64_t later) const;
    [[nodiscard]] std::vector<Place> draw_jumps(dlp::Draws& draws) const;
    void fill_rows(const std::vector<Place>& jumps);
    void draw_starts(dlp::Draws& draws);

    Search search_;
    Plan plan_;
    dlp::Rotation rotation_;
    Rules rules_;
    std::vector<Integer> constants_;
    std::optional<FrobeniusWalk> frobenius_;
    std::vector<Place> rows_;

    // A seed s starts at origins_[s % 2] + offset_of(s) stride_, of which only the coefficients are kept.
    std::array<Place, 2> origins_;
    Place stride_;
    std::vector<Element> strides_;  ///< Its multiples by 1, 2, 4 and so on.
    size_t offset_bits_;
    std::array<Place, 2> two_seeds_on_;
};

}  // namespace lanewise::rho
