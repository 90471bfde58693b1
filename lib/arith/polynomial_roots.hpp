// Roots of public polynomials modulo a prime, by the method of Cantor and Zassenhaus.
#pragma once

#include "arith/polynomial.hpp"

namespace lanewise::arith {

/// The distinct roots, ascending, of a monic polynomial of positive degree. The caller has tested that p is
/// an odd prime.
[[nodiscard]] std::vector<Integer> roots_mod(const Polynomial& f, const Integer& p);

}  // namespace lanewise::arith
