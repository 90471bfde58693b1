// The numbers that an audit would like to factor.
#pragma once

#include <set>

#include "analysis/factor/budget.hpp"
#include "analysis/factor/factorization.hpp"

namespace lanewise::audit {

using arith::Integer;
using factor::Factorization;

/// An audit reasons from what is known, and says what it misses. The workbench then works on that until
/// something splits, and the audit reasons again.
class Workbench {
public:
    explicit Workbench(std::vector<Integer> hints) : hints_(std::move(hints)) {}

    /// The result stays where it is, and grows.
    const Factorization& factors_of(const Integer& n);

    /// Asks for work on a number that factors_of has seen, in proportion to the weight.
    void want(const Integer& n, size_t weight);

    /// Serves the wishes, and forgets them. Returns false if the budget ends before anything splits, or there
    /// are none.
    bool work(factor::Budget& budget);

    /// Spends the budget on one number.
    const Factorization& factor_alone(const Integer& n, factor::Budget budget);

    /// The primes and composites that trial division would not find.
    [[nodiscard]] std::set<Integer> discoveries() const;

private:
    std::vector<Integer> hints_;
    std::map<Integer, Factorization> numbers_;
    std::vector<Factorization*> wanted_;
    size_t turn_ = 0;
};

}  // namespace lanewise::audit
