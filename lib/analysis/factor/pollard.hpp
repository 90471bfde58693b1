// Pollard's two methods, in slices of work that can be resumed. A search for a factor of n goes on as one for
// a factor of any divisor of n.
#pragma once

#include "arith/integer.hpp"

namespace lanewise::factor {

using arith::Integer;

/// A slice takes about so many modular products.
inline constexpr uint64_t slice_products = 4096;

/// Rho, with Brent's way to find the cycle.
class Rho {
public:
    /// Returns a proper divisor of the odd composite n, or 1.
    Integer run_slice(const Integer& n);

private:
    uint64_t increment_ = 1;
    uint64_t steps_ = 0;
    uint64_t batch_ = slice_products / 2;  ///< The steps that share a gcd.
    Integer walker_ = 2;
    Integer anchor_ = 2;
};

/// It finds a prime q if q - 1 has its primes below 2^18, but for one below 2^23.
class PMinusOne {
public:
    [[nodiscard]] bool exhausted() const { return position_ >= second_bound; }

    /// As Rho's.
    Integer run_slice(const Integer& n);

private:
    static constexpr uint32_t first_bound = 1 << 18;
    static constexpr uint32_t second_bound = 1 << 23;

    Integer first_stage(const Integer& n);
    Integer second_stage(const Integer& n);

    uint32_t position_ = 2;
    Integer power_ = 3;
};

}  // namespace lanewise::factor
