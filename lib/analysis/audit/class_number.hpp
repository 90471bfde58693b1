// Bounds on the class number of an imaginary quadratic order.
#pragma once

#include "analysis/factor/budget.hpp"
#include "arith/integer.hpp"

namespace lanewise::audit {

/// Whether the class number of a fundamental discriminant is above `bound`, which is at most 10^8. Yes is
/// shown by a form of larger order. No is shown by the size of the discriminant. There is no answer if
/// neither shows, or the budget ends.
[[nodiscard]] std::optional<bool> class_number_exceeds(const arith::Integer& discriminant, uint64_t bound,
                                                       factor::Budget& budget);

}  // namespace lanewise::audit
