// Solving a system: simplifying it, guessing, and running a method, which may lead to a smaller system.
//
// XL gives linear equations. Usually they leave one point. Several solutions, or solutions at infinity, leave
// more, and the system is then solved on what is left. If XL gives none, or cannot prove them, it is run with
// new randomness, then at a higher degree, and at last with one more guess. So an answer of "none" is always
// proved.
#pragma once

#include "analysis/xl/plan.hpp"
#include "analysis/xl/run.hpp"

namespace lanewise::xl {

/// A system in echelon form, on the space that its linear equations leave.
class Reduced {
public:
    /// With more linear equations in its variables and 1.
    explicit Reduced(const System& whole, const Matrix& relations = Matrix());

    bool is_inconsistent = false;
    System system;
    Indices pivots;

    /// A point in the variables of the whole system.
    [[nodiscard]] Point lift(Point point) const;

private:
    std::vector<Matrix> maps_;
};

struct Outcome {
    std::vector<Point> solutions;              ///< In order, and each checked against the input.
    std::optional<Interruption> interruption;  ///< Without one, there are no others.
};

/// The key of a checkpoint for the input.
[[nodiscard]] Key subject_of(const System& input, uint64_t seed);

/// The plan is for the reduced input. There is at least one variable. The checkpoint is saved at the end too.
[[nodiscard]] Outcome solve(const System& input, const Wishes& wishes, const Plan& plan,
                            const Controls& controls, Checkpoint checkpoint = {});

}  // namespace lanewise::xl
