#include "analysis/factor/pollard.hpp"

#include <algorithm>
#include <bit>

#include "arith/small_primes.hpp"

namespace lanewise::factor {
namespace {

/// x = x * y mod n, in `scratch`, so that nothing is allocated.
void multiply(Integer& x, const Integer& y, const Integer& n, Integer& scratch) {
    scratch = x * y;
    x = scratch % n;
}

}  // namespace

Integer Rho::run_slice(const Integer& n) {
    Integer product = 1;
    Integer difference;
    Integer scratch;
    for (uint64_t i = 1; i <= slice_products / 2; ++i) {
        multiply(walker_, walker_, n, scratch);
        walker_ += increment_;
        difference = walker_ - anchor_;
        multiply(product, difference, n, scratch);
        if (std::has_single_bit(++steps_)) {
            anchor_ = walker_;
        }
        if (i % batch_ != 0) {
            continue;
        }
        Integer divisor = gcd(product, n);
        if (divisor == n) {
            // All primes have cycled at once. Another walk looks more often.
            ++increment_;
            steps_ = 0;
            batch_ = std::max<uint64_t>(batch_ / 64, 1);
            return 1;
        }
        if (divisor != 1) {
            return divisor;
        }
    }
    return 1;
}

Integer PMinusOne::run_slice(const Integer& n) {
    Integer divisor = position_ < first_bound ? first_stage(n) : second_stage(n);
    if (divisor == n) {
        position_ = second_bound;
        return 1;
    }
    return divisor;
}

Integer PMinusOne::first_stage(const Integer& n) {
    const uint32_t first =
        std::exchange(position_, std::min<uint32_t>(position_ + slice_products / 2, first_bound));
    Integer exponent = 1;
    for (const uint64_t prime : arith::primes_between(first, position_)) {
        for (uint64_t power = prime; power < first_bound; power *= prime) {
            exponent *= prime;
        }
    }
    power_ = arith::power_mod(power_, exponent, n);
    return gcd(power_ - 1, n);
}

/// It steps from prime to prime by a table of the gaps.
Integer PMinusOne::second_stage(const Integer& n) {
    const uint32_t first = std::exchange(position_, position_ + 7 * slice_products);
    const std::vector<uint32_t> primes = arith::primes_between(first, position_);
    std::vector<Integer> by_half_gap = {1, power_ * power_ % n};
    Integer x = arith::power_mod(power_, primes[0], n);
    Integer product = x - 1;
    Integer difference;
    Integer scratch;
    for (size_t i = 1; i < primes.size(); ++i) {
        const size_t half_gap = (primes[i] - primes[i - 1]) / 2;
        while (by_half_gap.size() <= half_gap) {
            scratch = by_half_gap.back() * by_half_gap[1];
            by_half_gap.emplace_back(scratch % n);
        }
        multiply(x, by_half_gap[half_gap], n, scratch);
        difference = x - 1;
        multiply(product, difference, n, scratch);
    }
    return gcd(product, n);
}

}  // namespace lanewise::factor
