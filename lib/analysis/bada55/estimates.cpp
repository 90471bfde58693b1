#include "analysis/bada55/estimates.hpp"

#include <cmath>
#include <numbers>
#include <numeric>

#include "arith/primality.hpp"
#include "arith/small_primes.hpp"

namespace lanewise::bada55 {
namespace {

using namespace arith;

constexpr size_t steps = 512;
constexpr double grid_step = 1.0 / steps;

double log_of(const Integer& n) {
    return log_two(n) * std::numbers::ln2;
}

/// Up to some u. The form u rho(u) = the integral from u - 1 to u subtracts nothing, so tiny values stay
/// exact.
class Dickman {
public:
    explicit Dickman(double most) : values_(steps + 1, 1) {
        while (static_cast<double>(values_.size()) * grid_step < most + 2 * grid_step) {
            const double u = static_cast<double>(values_.size()) * grid_step;
            const auto first = values_.end() - steps;
            values_.push_back(std::accumulate(first + 1, values_.end(), *first / 2) / (u * steps - 0.5));
        }
    }

    [[nodiscard]] double operator()(double u) const {
        if (u <= 1) {
            return u < 0 ? 0 : 1;
        }
        const auto i = static_cast<size_t>(u * steps);
        return std::lerp(values_[i], values_[i + 1], u * steps - static_cast<double>(i));
    }

private:
    std::vector<double> values_;
};

}  // namespace

double naive_chance(const Integer& p, uint64_t cofactor) {
    const auto h = static_cast<double>(cofactor);
    return 1 / (h * std::max(log_of(p) - std::log(h), 1.0));
}

double prime_order_chance(const Integer& p, bool with_twist) {
    double chance = (with_twist ? 4.0 / 3 / log_of(p) : 2.0 / 3) / log_of(p);
    for (const uint32_t prime : primes_between(3, 10'000)) {
        const double q = prime;
        const uint64_t rest = residue(p, prime);
        const double divides = rest == 1 ? q / (q * q - 1) : 1 / (q - 1);
        const double divides_either = rest == prime - 1 ? divides : 2 * divides;
        chance *= rest == 0    ? 1
                  : with_twist ? (1 - divides_either) / std::pow(1 - 1 / q, 2)
                               : (1 - divides) / (1 - 1 / q);
    }
    return chance;
}

double dickman_rho(double u) {
    return Dickman(u)(u);
}

double semismooth_chance(double bits, double cost) {
    const double u = bits / cost;
    const Dickman rho(u);
    double chance = rho(u);
    for (size_t i = 0; i < steps; ++i) {
        const double s = 1 + (static_cast<double>(i) + 0.5) * grid_step;
        chance += rho(u - s) / s * grid_step;
    }
    return std::min(chance, 1.0);
}

std::vector<int> fast_primes(size_t exponent) {
    std::vector<int> found;
    for (int c = -31; c < 32; c += 2) {
        if (is_probable_prime(power_of_two(exponent) + c)) {
            found.push_back(c);
        }
    }
    return found;
}

double admission_chance(const Criteria& criteria, const Integer& p) {
    const auto harmonic = [](uint64_t n) { return 1 + std::log(static_cast<double>(n)); };
    const double twist =
        criteria.twist == Criteria::Twist::bounded ? harmonic(criteria.most_twist) / log_of(p) : 1;
    return prime_order_chance(p, criteria.twist == Criteria::Twist::least) * twist *
           harmonic(criteria.most / criteria.multiple) / (criteria.side == Criteria::Side::any ? 1 : 2);
}

double seconds_to_judge(Abort abort, size_t bits, bool has_sea) {
    const auto size = static_cast<double>(bits);
    const double by_steps = 2e-5 + 1.5e-7 * std::exp2(size / 4);
    const double by_sea = 2e-3 + 1.2 * std::pow(size / 256, 4.2);
    if (has_sea && by_sea < by_steps) {
        return by_sea * (abort.tolerated == 0 ? 1 : abort.with_twist ? 0.02 : 0.12);
    }
    return by_steps * (abort.tolerated == 1 ? 0.2 : 1);
}

}  // namespace lanewise::bada55
