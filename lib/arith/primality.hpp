// Tests of primality for public numbers. Up to 528 bits they run on many numbers at once, and beyond on GMP.
#pragma once

#include <vector>

#include "arith/integer.hpp"
#include "arith/prime_kernels.hpp"

namespace lanewise::arith {

/// The test of Baillie, Pomerance, Selfridge and Wagstaff: strong to base 2, and extra strong Lucas. No
/// composite is known to pass it, and none below 2^64 does.
[[nodiscard]] std::vector<bool> are_probable_primes(std::span<const Integer> numbers);
[[nodiscard]] bool is_probable_prime(const Integer& n);

/// A quick test, which every prime passes, for odd numbers above 3 of up to `bits` bits.
class Screen {
public:
    explicit Screen(size_t bits);

    /// How many numbers take about as long as one.
    [[nodiscard]] size_t width() const { return kernels_ == nullptr ? 1 : kernels_->width; }

    void run(Screened* results, std::span<const Integer> numbers) const;

private:
    const SizedPrimeKernels* kernels_;
};

}  // namespace lanewise::arith
