// Whether a curve follows from the description that it carries.
#pragma once

#include "analysis/audit/finding.hpp"
#include "analysis/bada55/description.hpp"
#include "analysis/factor/budget.hpp"
#include "curves/curve.hpp"

namespace lanewise::bada55 {

/// The description has an "index". Earlier candidates are counted as far as the field and the budget allow.
[[nodiscard]] audit::Finding replay(const curves::Group& group, const Description& description,
                                    factor::Budget& budget);

}  // namespace lanewise::bada55
