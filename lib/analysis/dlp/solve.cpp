#include "analysis/dlp/solve.hpp"

#include <cmath>
#include <numbers>

#include "analysis/dlp/searches.hpp"
#include "analysis/factor/factorization.hpp"
#include "base/fail.hpp"

namespace lanewise::dlp {
namespace {

using namespace arith;

/// Up to here a table is faster than a walk.
constexpr uint64_t widest_table = uint64_t{1} << 26;

std::map<Integer, size_t> factors_of(const Instance& instance) {
    if (!instance.order_factors.empty()) {
        return instance.order_factors;
    }
    factor::Factorization factors(instance.order);
    while (!factors.complete()) {
        factors.advance();
    }
    return factors.primes();
}

/// It learns the logarithm modulo ever more of the order, the smallest primes first.
class Solver {
public:
    Solver(const Instance& instance, const Observer& observer)
        : instance_(instance), group_(instance.group), observer_(observer), order_(instance.order) {
        for (auto [prime, exponent] : factors_of(instance)) {
            for (; exponent > 0 && group_.multiply(order_ / prime, instance.generator).is_zero();
                 --exponent) {
                order_ /= prime;
            }
            primes_.insert(primes_.end(), exponent, prime);
        }
    }

    std::optional<Integer> run() {
        if (!group_.multiply(order_, instance_.target).is_zero()) {
            return std::nullopt;
        }
        const Interval range = instance_.interval.value_or(Interval{0, order_ - 1});
        known_ = range.low;
        for (const Integer& prime : primes_) {
            const Integer candidates =
                known_ > range.high ? Integer(0) : (range.high - known_) / modulus_ + 1;
            // Kangaroos take about three times as many steps as rho does in a group of that size.
            const bool narrow = 8 * candidates < prime && !is_anomalous(prime);
            const std::optional<Integer> digit = narrow ? among(candidates) : next_digit(prime);
            if (!digit) {
                return std::nullopt;
            }
            known_ += *digit * modulus_;
            modulus_ *= prime;
            if (narrow) {
                break;
            }
        }
        if (group_.multiply(known_, instance_.generator) != instance_.target) {
            fail(Fault::system, "the logarithm that was found is wrong; please report this");
        }
        return known_ <= range.high ? std::optional(known_) : std::nullopt;
    }

private:
    [[nodiscard]] bool is_anomalous(const Integer& prime) const {
        return group_.genus() == 1 && prime == group_.p && prime > widest_table;
    }

    /// The target less the known multiple of the generator.
    [[nodiscard]] Element rest() const {
        return group_.add(instance_.target, group_.multiply(-known_, instance_.generator));
    }

    [[nodiscard]] std::optional<Integer> next_digit(const Integer& prime) const {
        const Search search = {group_, group_.multiply(order_ / prime, instance_.generator),
                               group_.multiply(order_ / (modulus_ * prime), rest()), observer_.step};
        if (prime <= widest_table) {
            return baby_giant(search, prime.get_ui());
        }
        if (is_anomalous(prime)) {
            return anomalous(search);
        }
        observer_.search((log_two(prime) + std::log2(std::numbers::pi / 2)) / 2);
        return rho(search, prime);
    }

    /// All that is left of the logarithm, where the interval has few candidates.
    [[nodiscard]] std::optional<Integer> among(const Integer& candidates) const {
        const Search search = {group_, group_.multiply(modulus_, instance_.generator), rest(),
                               observer_.step};
        if (candidates <= widest_table) {
            return baby_giant(search, candidates.get_ui());
        }
        observer_.search(log_two(candidates) / 2 + 2);
        const std::optional<Integer> found = kangaroo(search, candidates);
        return found ? std::optional(mod(*found, order_ / modulus_)) : std::nullopt;
    }

    const Instance& instance_;
    const Group& group_;
    const Observer& observer_;
    Integer order_;
    std::vector<Integer> primes_;  // Of the true order, as often as they divide it.
    Integer known_;                // The least candidate that is right modulo `modulus_`.
    Integer modulus_ = 1;
};

}  // namespace

std::optional<Integer> solve(const Instance& instance, const Observer& observer) {
    return Solver(instance, observer).run();
}

}  // namespace lanewise::dlp
