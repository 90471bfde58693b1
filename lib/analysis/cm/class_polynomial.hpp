// Hilbert class polynomials, from the values of j at the reduced forms.
#pragma once

#include "arith/polynomial_roots.hpp"

namespace lanewise::cm {

inline constexpr size_t most_class_number = 128;

/// That of the discriminant -d, where d is 0 or 3 mod 4. Throws Error if its degree is too large.
[[nodiscard]] arith::Polynomial class_polynomial(unsigned d);

}  // namespace lanewise::cm
