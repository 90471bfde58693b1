#include "arith/montgomery.hpp"
#include "arith/polynomial_roots.hpp"
#include "arith/primality.hpp"
#include "arith/small_primes.hpp"
#include "base/dispatch.hpp"
#include "support/integers.hpp"

namespace lanewise::test::primes_test {
namespace {

using namespace arith;

void check_against_gmp(const std::vector<Integer>& numbers) {
    std::vector<bool> wanted;
    wanted.reserve(numbers.size());
    for (const Integer& n : numbers) {
        wanted.push_back(n > 0 && mpz_probab_prime_p(n.get_mpz_t(), 30) != 0);
    }
    on_each_backend([&] {
        const std::vector<bool> got = are_probable_primes(numbers);
        for (size_t i = 0; i < numbers.size(); ++i) {
            if (got[i] != wanted[i]) {
                FAIL(numbers[i]);
            }
        }
        CHECK(dispatch<PrimeKernels>().backend == active_backend());
    });
}

template <size_t Bits>
void check_field(Rng& rng) {
    using Field = Montgomery<ScalarMultiplier, Bits>;
    const auto limbs = [](const Integer& value) {
        typename Field::Number number{};
        number.set(0, words_of(value));
        return number;
    };
    const Integer r = power_of_two(Field::r_bits);
    for (const Integer& n :
         {Integer(5), Integer(power_of_two(Bits) - 1), Integer(random_integer(rng, Bits) | 1)}) {
        const Field field(limbs(n));
        const auto is = [&](const typename Field::Number& number, const Integer& wanted) {
            std::array<uint64_t, Bits / 64 + 1> words{};
            field.leave(number).get(words.data(), words.size(), 0);
            Integer got;
            mpz_import(got.get_mpz_t(), words.size(), -1, 8, 0, 0, words.data());
            return got == divide_mod(wanted, r, n);
        };
        const std::array<Integer, 5> values = {0, 1, n, 2 * n - 1, random_integer(rng, Bits) % n};
        for (const Integer& a : values) {
            REQUIRE(is(field.square(limbs(2 * a), 1), divide_mod(8 * a * a, r, n)));
            for (const Integer& b : values) {
                REQUIRE(is(field.multiply(limbs(2 * a), limbs(2 * b)), divide_mod(4 * a * b, r, n)));
                REQUIRE(is(field.subtract(field.add(limbs(a), limbs(b)), limbs(values[3])), a + b + 1));
            }
        }
    }
}

}  // namespace

TEST_CASE("Montgomery arithmetic is right at the ends of its ranges", "[primes]") {
    Rng rng(1);
    check_field<56>(rng);
    check_field<296>(rng);
    check_field<1024>(rng);
}

TEST_CASE("small numbers and pseudoprimes are judged as GMP judges them", "[primes]") {
    std::vector<Integer> numbers;
    for (long n = -3; n < 12000; ++n) {
        numbers.emplace_back(n);
    }
    // Strong pseudoprimes to base 2, the squares of Wieferich's primes, and extra strong Lucas pseudoprimes.
    for (const char* const n : {"15841", "29341", "42799", "49141", "65281", "1194649", "12327121",
                                "3215031751", "3825123056546413051", "3317044064679887385961981", "27971",
                                "29681", "30739", "31631", "39059", "72389"}) {
        numbers.emplace_back(n);
    }
    // Every Mersenne number of prime exponent, and every Fermat number, is strong to base 2.
    for (size_t bits = 2; bits < 620; ++bits) {
        numbers.insert(numbers.end(), {power_of_two(bits) - 1, power_of_two(bits) + 1});
    }
    check_against_gmp(numbers);
    CHECK(primes_between(0, 12000).size() == 1438);
    CHECK(primes_between(4294967200, 4294967295) ==
          std::vector<uint32_t>{4294967231, 4294967279, 4294967291});
}

TEST_CASE("primes of every length pass, alone and in company", "[primes][smoke]") {
    Rng rng(2);
    std::vector<Integer> all;
    for (const size_t bits :
         {9U, 63U, 64U, 65U, 128U, 129U, 192U, 193U, 255U, 256U, 257U, 384U, 385U, 528U, 529U}) {
        // The last has a long run of twos in n + 1, and limbs of all ones.
        Integer friendly = power_of_two(bits) - 1;
        while (mpz_probab_prime_p(friendly.get_mpz_t(), 1) == 0) {
            friendly -= power_of_two(bits / 2);
        }
        const std::vector<Integer> numbers = {
            random_prime(rng, bits), random_prime(rng, bits / 2) * random_prime(rng, bits / 2), friendly};
        check_against_gmp(numbers);
        all.insert(all.end(), numbers.begin(), numbers.end());
    }
    check_against_gmp(all);
}

TEST_CASE("the screen computes Euler's criterion in every lane", "[primes]") {
    Rng rng(3);
    for (const size_t bits : {16U, 128U, 256U, 521U}) {
        std::vector<Integer> numbers;
        std::vector<Screened> wanted;
        for (size_t i = 0; i < 45; ++i) {
            const Integer& n = numbers.emplace_back(
                rng.below(2) == 0 ? random_prime(rng, bits) : Integer(random_integer(rng, bits) | 1));
            const Integer x = power_mod(2, n / 2, n);
            const bool strong = x == n - 1 || (x == 1 && n % 4 == 3);
            wanted.push_back(strong ? Screened::strong : x == 1 ? Screened::passed : Screened::composite);
        }
        on_each_backend([&] {
            std::vector<Screened> got(numbers.size());
            Screen(bits).run(got.data(), numbers);
            CHECK(got == wanted);
        });
    }
}

TEST_CASE("roots modulo a prime are all found, and modulo a composite none is wrong", "[primes]") {
    Rng rng(4);
    for (long n = 3; n < 200; n += 2) {
        const bool prime = is_probable_prime(n);
        for (long a = 0; a < n; ++a) {
            const std::optional<Integer> root = sqrt_mod(a, n);
            REQUIRE((root ? *root * *root % n == a : !prime || jacobi(a, n) == -1));
        }
        const Polynomial f = {rng.below(999), -long(rng.below(999)), rng.below(2), 0, rng.below(9), 1};
        std::vector<Integer> wanted;
        for (Integer x = 0; x < n; ++x) {
            wanted.insert(wanted.end(),
                          divides(n, (((x + f[4]) * x * x + f[2]) * x + f[1]) * x + f[0]) ? 1 : 0, x);
        }
        REQUIRE((!prime || roots_mod(f, n) == wanted));
    }
    const Integer p = power_of_two(224) - power_of_two(96) + 1;
    const Integer x = random_integer(rng, 200);
    CHECK(mod(abs(2 * sqrt_mod(x * x, p).value() - p), p) == p - 2 * x);
    CHECK(roots_mod({0, 0, -x, 1}, p) == std::vector<Integer>{0, x});
}

}  // namespace lanewise::test::primes_test
