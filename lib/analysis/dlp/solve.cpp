#include "analysis/dlp/solve.hpp"

#include "analysis/factor/factorization.hpp"
#include "base/fail.hpp"
#include "base/stopwatch.hpp"

namespace lanewise::dlp {
namespace {

using namespace arith;

std::map<Integer, size_t> factors_of(const Instance& instance) {
    if (!instance.order_factors.empty()) {
        return instance.order_factors;
    }
    const Stopwatch watch;
    factor::Factorization factors(instance.order);
    while (!factors.complete()) {
        if (watch.seconds() > 60) {
            fail(Fault::undecided, "a part of the order with {} bits would not split; give \"order_factors\"",
                 bit_length(factors.rest()));
        }
        factors.advance();
    }
    return factors.primes();
}

bool is_anomalous(const Group& group, const Integer& prime) {
    return group.genus() == 1 && prime == group.p && prime > widest_table;
}

bool needs_walk(const Search& search) {
    return search.size > widest_table && (search.is_interval || !is_anomalous(search.group, search.size));
}

}  // namespace

Solver::Solver(Instance instance) : instance_(std::move(instance)), order_(instance_.order) {
    const Group& group = instance_.group;
    std::vector<Integer> primes;
    for (auto [prime, exponent] : factors_of(instance_)) {
        for (; exponent > 0 && group.multiply(order_ / prime, instance_.generator).is_zero(); --exponent) {
            order_ /= prime;
        }
        primes.insert(primes.end(), exponent, prime);
    }
    range_ = instance_.interval.value_or(Interval{0, order_ - 1});
    Integer modulus = 1;
    for (const Integer& prime : primes) {
        // Kangaroos lose the rotations, and need room: their distances must not wrap around.
        const Integer candidates = (range_.high - range_.low) / modulus + 1;
        const bool narrow = 8 * candidates < prime && !is_anomalous(group, prime);
        const Element base = group.multiply(narrow ? modulus : order_ / prime, instance_.generator);
        stages_.push_back({{group, base, base, narrow ? candidates : prime, narrow}, modulus});
        if (narrow) {
            break;
        }
        modulus *= prime;
    }
}

std::vector<Search> Solver::outline() const {
    std::vector<Search> searches;
    for (const Stage& stage : stages_) {
        if (needs_walk(stage.search)) {
            searches.push_back(stage.search);
        }
    }
    return searches;
}

std::optional<Integer> Solver::find(const Search& search, const Walk& walk) {
    if (search.target.is_zero()) {
        return 0;
    }
    if (search.size <= widest_table) {
        return baby_giant(search, steps_);
    }
    if (!needs_walk(search)) {
        return anomalous(search);
    }
    if (search.is_interval || search.group.genus() > 1) {
        return walk(search);
    }
    Search sure = search;
    sure.is_sure = true;
    return are_dependent(search) ? walk(sure) : std::nullopt;
}

std::optional<Integer> Solver::run(const Walk& walk) {
    const auto& [group, generator, target, order, factors, interval] = instance_;
    if (!group.multiply(order_, target).is_zero()) {
        return std::nullopt;
    }
    Integer known = range_.low;  // The least candidate that is right modulo the stage's modulus.
    for (auto [search, modulus] : stages_) {
        search.target = group.add(target, group.multiply(-known, generator));
        if (!search.is_interval) {
            search.target = group.multiply(order_ / (modulus * search.size), search.target);
        }
        const std::optional<Integer> digit = known <= range_.high ? find(search, walk) : std::nullopt;
        if (!digit) {
            return std::nullopt;
        }
        known += mod(*digit, search.is_interval ? order_ / modulus : search.size) * modulus;
    }
    if (group.multiply(known, generator) != target) {
        fail(Fault::system, "the logarithm that was found is wrong; please report this");
    }
    return known <= range_.high ? std::optional(known) : std::nullopt;
}

}  // namespace lanewise::dlp
