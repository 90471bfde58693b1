// For digits n(i) in base B, s = sum of n(i) (B^i mod p) is congruent to n, and at most p times the digits'
// sum. If p divides it, then s / p modulo 2^32 is the true quotient, and so at most that sum. Otherwise it
// looks random. So one product for each digit, with (B^i mod p) / p, leaves few suspects, and the same limit
// serves every prime.
#include "analysis/factor/trial_division.hpp"

#include <array>

#include "analysis/factor/kernels.hpp"
#include "arith/small_primes.hpp"
#include "base/dispatch.hpp"

namespace lanewise::factor {
namespace {

using arith::Integer;

constexpr size_t blocks = 30;
constexpr size_t prime_count = blocks * trial_block;
constexpr size_t max_digits = 26;

struct Tables {
    struct Divisor {
        uint64_t prime;
        uint64_t inverse;  ///< Modulo 2^64.
    };

    alignas(64) std::array<std::array<uint32_t, prime_count>, max_digits> weights;
    std::array<Divisor, prime_count> divisors;

    Tables() {
        const std::vector<uint32_t> primes = arith::primes_between(3, trial_limit);
        for (size_t j = 0; j < primes.size(); ++j) {
            const uint32_t prime = primes[j];
            divisors.at(j) = {prime, inverse_of_odd(prime)};
            const auto base = static_cast<uint32_t>(pow2(trial_digit_bits) % prime);
            for (uint32_t i = 0, power = 1; i < max_digits; ++i, power = power * base % prime) {
                weights[i][j] = power * static_cast<uint32_t>(divisors[j].inverse);
            }
        }
    }
};

/// Hensel's division, from the low end: the quotient is exact if nothing is owed at the top.
bool divide_exactly(uint64_t* quotient, const uint64_t* n, size_t size, Tables::Divisor divisor) {
    uint64_t owed = 0;
    for (size_t i = 0; i < size; ++i) {
        const bool borrows = n[i] < owed;
        quotient[i] = (n[i] - owed) * divisor.inverse;
        owed = static_cast<uint64_t>(uint128_t{quotient[i]} * divisor.prime >> 64) + (borrows ? 1 : 0);
    }
    return owed == 0;
}

void divide_long(Integer& n, std::vector<uint64_t>& primes, const Tables& tables) {
    for (const Tables::Divisor& divisor : tables.divisors) {
        if (arith::residue(n, divisor.prime) == 0) {
            primes.insert(primes.end(), arith::remove_factor(n, divisor.prime), divisor.prime);
        }
    }
}

}  // namespace

void divide_by_small_primes(Integer& n, std::vector<uint64_t>& primes) {
    static const Tables tables;
    if (mpz_even_p(n.get_mpz_t())) {
        const size_t twos = arith::twos_in(n);
        n >>= twos;
        primes.insert(primes.end(), twos, 2);
    }
    const arith::Words words = arith::words_of(n);
    const size_t size = ceil_div(words.bits(), trial_digit_bits);
    if (size > max_digits) {
        return divide_long(n, primes, tables);
    }
    std::array<uint32_t, max_digits> digits;
    uint32_t limit = 0;
    for (size_t i = 0; i < size; ++i) {
        limit += digits[i] =
            static_cast<uint32_t>(words.at_bit(i * trial_digit_bits) % pow2(trial_digit_bits));
    }
    size_t needed = words.size > 1 ? blocks : 0;
    while (needed < blocks &&
           tables.divisors[needed * trial_block].prime * tables.divisors[needed * trial_block].prime <=
               words.data[0]) {
        ++needed;
    }
    std::array<uint64_t, blocks> suspects;
    dispatch<FactorKernels>().find_suspects(suspects.data(), needed, digits.data(), size,
                                            tables.weights[0].data(), prime_count, limit);

    std::array<uint64_t, ceil_div(max_digits * trial_digit_bits, 64)> quotient;
    uint64_t* const rest = mpz_limbs_modify(n.get_mpz_t(), static_cast<mp_size_t>(words.size));
    for (size_t block = 0; block < needed; ++block) {
        for (uint64_t left = suspects[block]; left != 0; left &= left - 1) {
            const Tables::Divisor divisor = tables.divisors[block * trial_block + trailing_zeros(left)];
            while (divide_exactly(quotient.data(), rest, words.size, divisor)) {
                for (size_t i = 0; i < words.size; ++i) {
                    rest[i] = quotient[i];
                }
                primes.push_back(divisor.prime);
            }
        }
    }
    mpz_limbs_finish(n.get_mpz_t(), static_cast<mp_size_t>(words.size));
}

}  // namespace lanewise::factor
