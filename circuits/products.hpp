// Routines that multiply binary polynomials, with the methods of Bernstein's "Batch binary Edwards".
#pragma once

#include <deque>

#include "routine.hpp"

namespace lanewise::arith {

/// For each length it tries every method, and keeps the one with the fewest gates.
class Products {
public:
    explicit Products(size_t longest);

    /// Its operands have so many coefficients.
    [[nodiscard]] const Routine& operator[](size_t length) const { return best_[length - 1].routine; }

private:
    enum class Method : uint8_t { schoolbook, peel, halves, quarters, thirds };

    struct Choice {
        Method method;
        Routine routine;
    };

    class Builder;

    std::deque<Choice> best_;
};

}  // namespace lanewise::arith
