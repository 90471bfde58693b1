// Public polynomials modulo a prime.
#pragma once

#include <vector>

#include "arith/integer.hpp"

namespace lanewise::arith {

/// The constant term comes first. It is *reduced* if its coefficients are, and the last is not zero.
using Polynomial = std::vector<Integer>;

void reduce(Polynomial& f, const Integer& p);

/// Leaves the reduced remainder in f, and returns the quotient. The divisor is monic.
Polynomial divide(Polynomial& f, const Polynomial& divisor, const Integer& p);

/// a + b c, reduced.
[[nodiscard]] Polynomial add_product(Polynomial a, const Polynomial& b, const Polynomial& c,
                                     const Integer& p);

/// For a reduced f that is not zero.
[[nodiscard]] Polynomial monic(const Polynomial& f, const Integer& p);

/// The monic gcd is s a + t b.
struct Bezout {
    Polynomial gcd;
    Polynomial s;
    Polynomial t;
};

/// For a monic a.
[[nodiscard]] Bezout extended_gcd(const Polynomial& a, const Polynomial& b, const Integer& p);

}  // namespace lanewise::arith
