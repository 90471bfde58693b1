// Section 9.1: how many curves are secure, and how many fall to known attacks.
#pragma once

#include "analysis/bada55/criteria.hpp"

namespace lanewise::bada55 {

/// A term of equation 9.1: that a number near p is the cofactor times a prime.
[[nodiscard]] double naive_chance(const Integer& p, uint64_t cofactor);

/// That a random curve has a prime order, and maybe its twist too. Each small prime corrects the naive
/// chance.
[[nodiscard]] double prime_order_chance(const Integer& p, bool with_twist);

[[nodiscard]] double dickman_rho(double u);

/// Table 9.1: that a number of so many bits has no prime above 2^(2 cost), and at most one above 2^cost.
[[nodiscard]] double semismooth_chance(double bits, double cost);

/// Section 9.6: the c with |c| < 32 for which 2^exponent + c is prime.
[[nodiscard]] std::vector<int> fast_primes(size_t exponent);

// These two are rough, and only for forecasts.
[[nodiscard]] double admission_chance(const Criteria& criteria, const Integer& p);
[[nodiscard]] double seconds_to_judge(Abort abort, size_t bits, bool has_sea);

}  // namespace lanewise::bada55
