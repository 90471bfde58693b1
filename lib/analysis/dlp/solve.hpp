// From an instance to its logarithm, by the method of Pohlig and Hellman.
#pragma once

#include <functional>

#include "analysis/dlp/instance.hpp"
#include "analysis/dlp/searches.hpp"

namespace lanewise::dlp {

/// Solves a search that is too large for a table, or shows that it has no answer.
using Walk = std::function<std::optional<Integer>(const Search&)>;

/// The primes, with their exponents. Throws Error with Fault::undecided if it resists for a minute.
[[nodiscard]] std::map<Integer, size_t> factor_order(const Integer& order);

/// It learns the logarithm modulo ever more of the order, the smallest primes first.
class Solver {
public:
    /// For a valid instance. It factors the order, if need be.
    explicit Solver(Instance instance);

    /// The searches that will need a walk, in their order. Their targets are yet unknown, and the bases stand
    /// in for them.
    [[nodiscard]] std::vector<Search> outline() const;

    /// The least logarithm, or the least in the interval, verified. Nothing if there is none.
    [[nodiscard]] std::optional<Integer> run(const Walk& walk);

    /// Those that `run` took itself.
    [[nodiscard]] uint64_t steps() const { return steps_; }

private:
    struct Stage {
        Search search;
        Integer modulus;  ///< What the logarithm is known modulo, before it.
    };

    [[nodiscard]] std::optional<Integer> find(const Search& search, const Walk& walk);

    Instance instance_;
    Integer order_;  // The true one.
    Interval range_;
    std::vector<Stage> stages_;
    uint64_t steps_ = 0;
};

}  // namespace lanewise::dlp
