// Powers modulo a polynomial over a large prime field, which are most of the work of SEA.
#pragma once

#include "arith/polynomial.hpp"

namespace lanewise::bada55 {

inline constexpr size_t most_power_degree = 1000;

/// The modulus is monic, of degree 1 to most_power_degree, and the base has a lower one. All is reduced, p
/// has up to 1024 bits, and the exponent is positive.
[[nodiscard]] arith::Polynomial power_modulo(const arith::Polynomial& base, const arith::Integer& exponent,
                                             const arith::Polynomial& modulus, const arith::Integer& p);

}  // namespace lanewise::bada55
