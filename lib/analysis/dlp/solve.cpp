#include "analysis/dlp/solve.hpp"

#include "analysis/factor/factorization.hpp"
#include "base/fail.hpp"
#include "base/stopwatch.hpp"

namespace lanewise::dlp {
namespace {

using namespace arith;

/// Kangaroos lose the rotations, and their distances must not wrap around.
constexpr int room_for_kangaroos = 8;

bool is_anomalous(const Group& group, const Integer& prime) {
    return !group.is_binary && group.genus() == 1 && prime == group.p && prime > widest_table;
}

bool needs_walk(const Search& search) {
    return search.size > widest_table && (search.is_interval || !is_anomalous(search.group, search.size));
}

/// Kangaroos need no prime beyond their interval. So factoring gets a small share of their time, which is
/// ample for the smaller primes, and what is then left stands as one part.
std::map<Integer, size_t> parts_of_order(const Instance& instance) {
    if (!instance.order_factors.empty()) {
        return instance.order_factors;
    }
    if (instance.interval) {
        const Integer width = instance.interval->high - instance.interval->low + 1;
        factor::Factorization factors(instance.order);
        for (Integer slices = std::clamp<Integer>(sqrt(width) >> 18, 512, 16384);
             slices > 0 && !factors.complete(); --slices) {
            factors.advance();
        }
        std::map<Integer, size_t> parts = factors.primes();
        if (factors.complete()) {
            return parts;
        }
        if (factors.rest() > room_for_kangaroos * width) {
            parts[factors.rest()] = 1;
            return parts;
        }
    }
    return factor_order(instance.order);
}

}  // namespace

std::map<Integer, size_t> factor_order(const Integer& order) {
    const Stopwatch watch;
    factor::Factorization factors(order);
    while (!factors.complete()) {
        if (watch.seconds() > 60) {
            fail(Fault::undecided, "a part of the order with {} bits would not split; give \"order_factors\"",
                 bit_length(factors.rest()));
        }
        factors.advance();
    }
    return factors.primes();
}

Solver::Solver(Instance instance) : instance_(std::move(instance)), order_(instance_.order) {
    const Group& group = instance_.group;
    std::vector<Integer> primes;
    for (auto [prime, exponent] : parts_of_order(instance_)) {
        for (; exponent > 0 && group.multiply(order_ / prime, instance_.generator).is_zero(); --exponent) {
            order_ /= prime;
        }
        primes.insert(primes.end(), exponent, prime);
    }
    range_ = instance_.interval.value_or(Interval{0, order_ - 1});
    Integer modulus = 1;
    for (const Integer& prime : primes) {
        const Integer candidates = (range_.high - range_.low) / modulus + 1;
        const bool narrow = room_for_kangaroos * candidates < prime && !is_anomalous(group, prime);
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
    for (const int k : {0, 1}) {
        if (search.is_answer(k)) {
            return k;
        }
    }
    if (search.size <= widest_table) {
        return baby_giant(search, steps_);
    }
    if (!needs_walk(search)) {
        return anomalous(search);
    }
    const Group& group = search.group;
    if (search.is_interval || group.genus() > 1) {
        return walk(search);
    }
    // Without roots of unity of that order in the field, the points of that order form one cyclic group.
    const bool is_cyclic = !divides(search.size, group.field_size() - 1);
    if (!is_cyclic && !group.is_binary && !are_dependent(search)) {
        return std::nullopt;
    }
    Search known = search;
    known.is_sure = is_cyclic || !group.is_binary;
    return walk(known);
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
