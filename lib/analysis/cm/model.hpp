// From a prime and a trace to an equation and a generator.
#pragma once

#include "analysis/cm/candidate.hpp"
#include "arith/polynomial_roots.hpp"
#include "curves/curve.hpp"

namespace lanewise::cm {

/// `class_polynomial` is read only if d has no row in the table.
[[nodiscard]] curves::Curve build_curve(const Recipe& recipe, unsigned d,
                                        const arith::Polynomial& class_polynomial, const Accepted& accepted);

}  // namespace lanewise::cm
