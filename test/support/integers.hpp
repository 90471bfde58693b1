// Random integers for the unit tests.
#pragma once

#include "arith/integer.hpp"
#include "support/testing.hpp"

namespace lanewise::test {

/// Of exactly that many bits.
inline arith::Integer random_integer(Rng& rng, size_t bits) {
    const arith::Integer top = arith::power_of_two(bits - 1);
    return top + arith::from_bytes(rng.bytes(bits / 8 + 1)) % top;
}

/// The same, by GMP's test.
inline arith::Integer random_prime(Rng& rng, size_t bits) {
    arith::Integer prime;
    while (arith::bit_length(prime) != bits) {
        mpz_nextprime(prime.get_mpz_t(), random_integer(rng, bits).get_mpz_t());
    }
    return prime;
}

}  // namespace lanewise::test
