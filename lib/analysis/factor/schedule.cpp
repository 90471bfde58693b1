#include "analysis/factor/schedule.hpp"

#include <algorithm>
#include <cmath>
#include <mutex>
#include <numeric>

namespace lanewise::factor {
namespace {

/// Longer composites share a schedule, and larger primes are beyond every level.
constexpr size_t longest = 512;
constexpr size_t largest_prime = 2 * 200;

constexpr Level level_count = levels.size();

size_t half_bits(double bits) {
    return static_cast<size_t>(2 * bits);
}

struct Profile {
    double cost;
    std::array<double, largest_prime + 1> chances;
};

const Profile& profile_of(Level level) {
    static const auto profiles = [] {
        std::vector<Profile> all(levels.size());
        for (Level each = fermat_level + 1; each < level_count; ++each) {
            all[each].cost = cost_of(each);
            // No schedule would choose a level for primes that it finds so rarely.
            for (size_t x = 20; x <= largest_prime && (x == 20 || all[each].chances[x - 1] > 1e-7); ++x) {
                all[each].chances[x] = chance_of(each, static_cast<double>(x) / 2);
            }
        }
        return all;
    }();
    return profiles[level];
}

}  // namespace

Schedule::Schedule(const Prior& prior, size_t bits)
    : size_(2 * bits),
      low_(half_bits(prior.low)),
      high_(std::min({half_bits(prior.high), largest_prime, size_})),
      large_(std::min(half_bits(prior.large), high_)),
      large_product_(std::min(half_bits(prior.large_product), size_)),
      bounded_(prior.high != Prior::unbounded),
      unfound_(size_ + 1, 1.0) {
    if (bounded_) {
        Densities weights;
        mass_ = weigh(weights);
        const Densities all = products(unfound_, low_, size_ - std::min(low_, size_), size_);
        likelihood_ = possible() ? std::min(1.0, mass_ / (all[size_] + all[size_ - 1] + all[size_ - 2])) : 0;
    }
}

/// The density of products of primes from `first` to `last`, of which those of size x have density primes[x]
/// / x. The recurrence is that of Dickman's function.
Schedule::Densities Schedule::products(const Densities& primes, size_t first, size_t last,
                                       size_t largest) const {
    Densities density(size_ + 1);
    density[0] = 1;
    for (size_t size = first; size <= largest; ++size) {
        double sum = 0;
        for (size_t x = first; x <= std::min(last, size); ++x) {
            sum += primes[x] * density[size - x];
        }
        density[size] = sum / static_cast<double>(size);
    }
    return density;
}

/// Most composites have their least prime where random numbers do. The others are the products of two equal
/// halves that people bring, where either prime will do.
void Schedule::weigh_least_primes(Densities& weights) const {
    constexpr double share_of_halves = 0.25;
    const size_t half = std::max(low_, size_ / 2 - 1);
    double natural = 0;
    for (size_t x = low_; x <= std::min(high_, half); ++x) {
        natural += 1 / static_cast<double>(x * x);
        weights[x] = (1 - share_of_halves) * unfound_[x] / static_cast<double>(x * x);
    }
    if (half <= high_) {
        weights[half] += share_of_halves * natural * 2 * unfound_[half] * unfound_[half];
    }
}

/// Returns the density of the prior's composites that are still unsplit, and gives that of their primes by
/// size.
double Schedule::weigh(Densities& weights) const {
    weights.assign(high_ + 1, 0);
    if (!bounded_) {
        weigh_least_primes(weights);
        return 1;
    }
    const Densities small = products(unfound_, low_, large_, size_);
    const Densities large = products(unfound_, std::max(low_, large_ + 1), high_, large_product_);
    const auto cofactors = [&](size_t size) {
        double sum = 0;
        for (size_t part = 0; part <= std::min(size, large_product_); ++part) {
            sum += large[part] * small[size - part];
        }
        return sum;
    };
    double mass = 0;
    for (size_t size = size_ - 2; size <= size_; ++size) {
        const bool may_be_prime = size >= low_ && size <= high_ && (size <= large_ || size <= large_product_);
        mass += size < 2 * low_
                    ? 0
                    : cofactors(size) - (may_be_prime ? unfound_[size] / static_cast<double>(size) : 0);
    }
    for (size_t x = low_; x <= high_ && x + low_ <= size_; ++x) {
        weights[x] = unfound_[x] / static_cast<double>(x) *
                     (cofactors(size_ - x) + cofactors(size_ - x - 1) + cofactors(size_ - x - 2));
    }
    return mass;
}

/// Another run of p - 1 finds only what the last could not.
Schedule::Densities Schedule::chances(Level level) const {
    const auto& own = profile_of(level).chances;
    Densities result(own.begin(), own.begin() + static_cast<std::ptrdiff_t>(high_) + 1);
    if (levels[level].method == Method::p_minus_one) {
        const auto& last = profile_of(p_minus_one_).chances;
        for (size_t x = low_; x <= high_; ++x) {
            result[x] = std::max(0.0, result[x] - last[x]) / (1 - last[x]);
        }
    }
    return result;
}

void Schedule::extend() {
    Densities weights;
    const double mass = weigh(weights);
    Level best = levels.size() - 1;
    double best_rate = 0;
    for (Level level = fermat_level + 1; level < level_count; ++level) {
        const Densities found = chances(level);
        const double rate =
            std::inner_product(found.begin(), found.end(), weights.begin(), 0.0) / profile_of(level).cost;
        if (rate > best_rate) {
            best = level;
            best_rate = rate;
        }
    }
    // Far down a schedule the best level changes slowly.
    const bool is_ecm = levels[best].method == Method::ecm;
    const size_t repeats = is_ecm && !bounded_ ? 1 + steps_.size() / 16 : 1;
    steps_.insert(steps_.end(), repeats, {best, mass / mass_});
    const Densities found = chances(best);
    for (size_t x = low_; x <= high_; ++x) {
        unfound_[x] *= std::pow(1 - found[x], repeats);
    }
    p_minus_one_ = is_ecm ? p_minus_one_ : best;
}

double Schedule::cost_until(double missed) {
    double cost = 0;
    for (size_t i = 0; step(i).missed > missed; ++i) {
        cost += profile_of(step(i).level).cost;
    }
    return cost;
}

Schedule& Schedules::of(const Integer& n) {
    const size_t bits = std::min(arith::words_of(n).bits(), longest);
    by_bits_.resize(std::max(by_bits_.size(), bits + 1));
    if (!by_bits_[bits]) {
        by_bits_[bits] = std::make_unique<Schedule>(prior_, bits);
    }
    return *by_bits_[bits];
}

Schedule& Schedules::hardest(const Integer& n) {
    constexpr double slack = 2;
    const size_t bits = std::min(arith::words_of(n).bits(), longest);
    hardest_by_bits_.resize(std::max(hardest_by_bits_.size(), bits + 1));
    if (!hardest_by_bits_[bits]) {
        Prior raised = prior_;
        for (const double step : {16, 8, 4, 2, 1}) {
            Prior next = raised;
            next.low += step;
            raised = next.low < next.high && Schedule(next, bits).possible() ? next : raised;
        }
        raised.low = std::max(prior_.low, raised.low - slack);
        hardest_by_bits_[bits] = std::make_unique<Schedule>(raised, bits);
    }
    return *hardest_by_bits_[bits];
}

Attempt Effort::next(Schedule& schedule) {
    for (;;) {
        const Level level = schedule.step(step++).level;
        if (levels[level].method == Method::ecm) {
            return {level, curve++};
        }
        if (level > p_minus_one) {
            return {p_minus_one = level, 0};
        }
    }
}

}  // namespace lanewise::factor
