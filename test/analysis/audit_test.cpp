#include <openssl/sha.h>

#include "analysis/audit/class_number.hpp"
#include "analysis/audit/sha1.hpp"
#include "analysis/cm/class_polynomial.hpp"
#include "analysis/cm/sieve.hpp"
#include "analysis/factor/factorization.hpp"
#include "arith/primality.hpp"
#include "support/integers.hpp"

namespace lanewise::test::audit_test {
namespace {

using namespace arith;
using factor::Factorization;
using Primes = std::map<Integer, size_t>;

Integer product_of(const Primes& primes) {
    Integer product = 1;
    for (const auto& [prime, exponent] : primes) {
        product *= power(prime, exponent);
    }
    return product;
}

/// By counting the reduced forms.
uint64_t class_number(long d) {
    uint64_t count = 0;
    for (long a = 1; 3 * a * a <= d; ++a) {
        for (long b = 1 - a; b <= a; ++b) {
            const long c = (b * b + d) / (4 * a);
            count += 4 * a * c == b * b + d && (c > a || (c == a && b >= 0)) ? 1 : 0;
        }
    }
    return count;
}

}  // namespace

TEST_CASE("products of known primes are factored, whatever their powers", "[audit]") {
    Rng rng(1);
    for (size_t trial = 0; trial < 60; ++trial) {
        Primes primes = {{random_prime(rng, 90), 1 + rng.below(3)}};
        for (size_t i = rng.below(6); i > 0; --i) {
            primes[random_prime(rng, 14 + rng.below(12))] += 1 + rng.below(4);
        }
        Factorization factors(product_of(primes));
        for (size_t slice = 0; slice < 500 && !factors.complete(); ++slice) {
            REQUIRE(product_of(factors.primes()) * factors.rest() == product_of(primes));
            factors.advance();
        }
        REQUIRE((factors.primes() == primes));
    }
}

TEST_CASE("hints split what they can, and false ones do no harm", "[audit]") {
    Rng rng(3);
    const std::array<Integer, 3> p = {random_prime(rng, 80), random_prime(rng, 81), random_prime(rng, 82)};
    const Primes primes = {{p[0], 2}, {p[1], 4}, {p[2], 6}};
    Factorization factors(product_of(primes));
    for (const Integer& hint : std::array<Integer, 5>{0, 1, -7, product_of(primes), p[0] + 2}) {
        factors.use(hint);
    }
    REQUIRE(factors.composites().size() == 1);
    CHECK(factors.composites()[0].exponent == 2);
    factors.use(3 * p[1] * p[2]);
    CHECK((factors.primes() == primes));
}

TEST_CASE("a bound on a class number is never wrong, and is mostly found", "[audit]") {
    Rng rng(4);
    size_t shown = 0;
    for (size_t trial = 0; trial < 60; ++trial) {
        const Integer prime = random_prime(rng, 20);
        const long d = prime.get_si() * (prime % 4 == 3 ? 1 : 4);
        const uint64_t h = class_number(d);
        factor::Budget budget;
        REQUIRE((audit::class_number_exceeds(-d, h, budget) != true));
        REQUIRE((audit::class_number_exceeds(-d, h - 1, budget) != false));
        shown += audit::class_number_exceeds(-d, h * 3 / 4, budget) == true ? 1 : 0;
    }
    CHECK(shown > 45);
}

TEST_CASE("SHA-1 agrees with OpenSSL", "[audit]") {
    Rng rng(5);
    for (size_t size = 0; size < 130; ++size) {
        const Bytes message = rng.bytes(size);
        Bytes wanted(20);
        SHA1(message.data(), size, wanted.data());
        REQUIRE(copy_of(audit::sha1(message)) == wanted);
    }
}

TEST_CASE("class polynomials are those that the thesis prints", "[curves]") {
    CHECK(cm::class_polynomial(163) == Polynomial{power(640320, 3), 1});
    CHECK(cm::class_polynomial(91) ==
          Polynomial{-power_of_two(30) * 729 * 4913, power_of_two(17) * 27 * 5 * 227 * 2579, 1});
    const Polynomial seventh = cm::class_polynomial(5923);
    REQUIRE(seventh.size() == 8);
    CHECK(seventh[0] == power(power_of_two(35) * power(15, 7) * 1331 * 17 * 23 * 41 * 47 * 47 * 71 * 593 *
                                  659 * 1103 * 1109,
                              3));
}

TEST_CASE("the sieve strikes just the multiples of its primes, block after block", "[curves]") {
    Rng rng(6);
    for (const unsigned friendly : {0U, 64U}) {
        const cm::Recipe recipe({.friendly = friendly, .discriminant = 19});
        const cm::Window window(recipe, rng.bytes(8), 0);
        const std::span<const cm::SplitPrime> primes = cm::tabulated_split_primes(0).first(301);
        Integer all = 1;
        for (const cm::SplitPrime& split : primes) {
            all *= split.prime;
        }
        cm::Sieve sieve(window, primes, 640, -2);
        uint32_t index = 640;
        for (const size_t size : {1U, 7U, 64U, 5U}) {
            std::vector<uint64_t> struck(size + cm::Sieve::slack);
            sieve.fill(struck.data(), size);
            for (size_t i = 0; i < 64 * size; ++i, ++index) {
                REQUIRE((struck[i / 64] >> i % 64 & 1) ==
                        (gcd(window.norm(window.u(index) - 2), all) != 1 ? 1U : 0U));
            }
        }
    }
}

}  // namespace lanewise::test::audit_test
