// What is known of the factors of a public number, and work to learn more.
#pragma once

#include <map>
#include <vector>

#include "analysis/factor/schedule.hpp"

namespace lanewise::factor {

/// Trial division leaves no prime below this.
inline constexpr uint32_t trial_bound = 1 << 16;

/// A slice of work takes about as long as so many modular products on GMP.
inline constexpr uint64_t slice_products = 4096;

/// The number is a product of powers of probable primes, and of composites that are no perfect powers. All of
/// these are prime to each other.
class Factorization {
public:
    struct Composite {
        Integer value;
        size_t exponent;
        Effort effort = {};
        double credit = 0;  ///< Products that slices have paid for, less those that attempts have taken.
    };

    /// For n >= 1. It does the trial division.
    explicit Factorization(Integer n);

    /// With their exponents.
    [[nodiscard]] const std::map<Integer, size_t>& primes() const { return primes_; }
    [[nodiscard]] const std::vector<Composite>& composites() const { return composites_; }
    [[nodiscard]] bool complete() const { return composites_.empty(); }

    /// The part that is not factored, or 1.
    [[nodiscard]] Integer rest() const;

    /// Splits what shares a factor with the hint, which may be any number.
    void use(const Integer& hint);

    /// Spends one slice of work, if it is not complete. Returns whether a composite has split.
    bool advance();

private:
    void add(Composite part);
    void split(size_t which, const Integer& divisor);

    std::map<Integer, size_t> primes_;
    std::vector<Composite> composites_;
    size_t slices_ = 0;
};

}  // namespace lanewise::factor
