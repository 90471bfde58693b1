// Which attempts to make on a composite of a given size, and when to give up.
//
// A prior says which primes it may be made of. They have their natural density, and each attempt finds each
// of them independently, with chance_of. Every step takes the level that is expected to find the most primes
// for its cost, given that all steps before it have failed.
#pragma once

#include <vector>

#include "analysis/factor/queue.hpp"

namespace lanewise::factor {

/// All figures are in bits.
struct Prior {
    static constexpr double unbounded = 1e6;

    double low;
    double high = unbounded;  ///< Without a bound only the least prime matters, and there is no giving up.

    /// The primes above `large` multiply to at most `large_product`.
    double large = unbounded;
    double large_product = 0;
};

class Schedule {
public:
    struct Step {
        Level level;
        double missed;  ///< The share of the prior's composites that no earlier step has split.
    };

    Schedule(const Prior& prior, size_t bits);

    /// Whether the prior has any composite of this size. If not, there are no steps.
    [[nodiscard]] bool possible() const { return mass_ > 0; }

    /// The share that the prior has of all composites with no prime below `low`.
    [[nodiscard]] double likelihood() const { return likelihood_; }

    [[nodiscard]] Step step(size_t index) {
        while (index >= steps_.size()) {
            extend();
        }
        return steps_[index];
    }

    /// Of the steps that bring `missed` down to that.
    [[nodiscard]] double cost_until(double missed);

private:
    using Densities = std::vector<double>;  ///< By size, in half bits.

    [[nodiscard]] Densities products(const Densities& primes, size_t first, size_t last,
                                     size_t largest) const;
    void weigh_least_primes(Densities& weights) const;
    double weigh(Densities& weights) const;
    [[nodiscard]] Densities chances(Level level) const;
    void extend();

    size_t size_, low_, high_, large_, large_product_;
    bool bounded_;
    Densities unfound_;  // The share of the primes of each size that no step has found.
    Level p_minus_one_ = fermat_level;
    double mass_ = 1;
    double likelihood_ = 1;
    std::vector<Step> steps_;
};

/// A prior's schedules, each made when it is first wanted. For one thread.
class Schedules {
public:
    explicit Schedules(const Prior& prior) : prior_(prior) {}

    [[nodiscard]] Schedule& of(const Integer& n);

    /// For the composites whose least prime is nearly as large as a bounded prior allows at this size. What
    /// remains of a number once its easy primes are gone is more like those than the prior says.
    [[nodiscard]] Schedule& hardest(const Integer& n);

private:
    Prior prior_;
    std::vector<std::unique_ptr<Schedule>> by_bits_;
    std::vector<std::unique_ptr<Schedule>> hardest_by_bits_;
};

/// What has been tried on a number, or on a multiple of it.
struct Effort {
    uint32_t step = 0;
    uint32_t curve = 0;
    Level p_minus_one = fermat_level;

    /// Takes the next step, or passes over it if it would only repeat p - 1.
    Attempt next(Schedule& schedule);

    /// After `next` has given a curve: another of that level, as the following step.
    Attempt again(Attempt last) {
        ++step;
        return {last.level, curve++};
    }

    /// ECM is slow to split a power, and a test for one is not free, so it comes after some failures.
    [[nodiscard]] bool suspects_power() const { return step >= 16; }
};

}  // namespace lanewise::factor
