#include "analysis/audit/facts.hpp"

#include <cmath>
#include <numbers>

#include "analysis/audit/class_number.hpp"
#include "arith/polynomial_roots.hpp"
#include "curves/validity.hpp"

namespace lanewise::audit {
namespace {

using namespace arith;

// A verdict that is unknown deserves more work than one that is presumed, and that more than a proof of
// primality.
constexpr size_t for_unknown = 8;
constexpr size_t for_presumed = 2;

void examine_discriminant(Facts& facts, bool needed, Workbench& bench) {
    const Integer trace = facts.group.trace();
    const Integer frobenius = 4 * facts.group.equation.p - trace * trace;
    facts.frobenius_factors = &bench.factors_of(frobenius);
    Integer known = 1;
    for (const auto& [prime, exponent] : facts.frobenius_factors->primes()) {
        known *= exponent % 2 == 1 ? prime : 1;
    }
    Integer squarefree = known;
    Integer floor = known;
    for (const Factorization::Composite& part : facts.frobenius_factors->composites()) {
        // It is no square, so some large prime has an odd exponent in it.
        squarefree *= part.exponent % 2 == 1 ? part.value : 1;
        floor *= part.exponent % 2 == 1 ? factor::trial_bound : 1;
    }
    facts.discriminant = -squarefree * (residue(squarefree, 4) == 3 ? 1 : 4);
    facts.discriminant_exact = squarefree == known;
    facts.discriminant_floor = -facts.discriminant / squarefree * floor;
    bench.want(frobenius, needed && !facts.discriminant_exact ? for_presumed : 0);
}

/// Each small prime of either order tells an attacker the secret modulo that prime, at that many steps.
double joint_rho_bits(const Integer& order, const Factorization& cofactor, const Factorization& twist) {
    std::map<Integer, size_t> exponents = cofactor.primes();
    ++exponents[order];
    for (const auto& [prime, exponent] : twist.primes()) {
        exponents[prime] = std::max(exponents[prime], exponent);
    }
    long double walk = std::exp2l(rho_bits(order));
    long double steps = 0;
    for (const auto& [prime, exponent] : exponents) {
        const long double q = std::exp2l(log_two(prime));
        for (size_t i = 0; i < exponent && q + walk / std::sqrt(q) < walk; ++i) {
            steps += q;
            walk /= std::sqrt(q);
        }
    }
    return static_cast<double>(std::log2(steps + walk));
}

void examine_twist(Facts& facts, bool needed, Workbench& bench) {
    const curves::Group& group = facts.group;
    const Factorization& factors = bench.factors_of(group.twist_order());
    const Factorization& cofactor = bench.factors_of(group.cofactor);
    Integer largest = factors.primes().empty() ? 1 : factors.primes().rbegin()->first;
    for (const Factorization::Composite& part : factors.composites()) {
        largest = std::max<Integer>(largest, part.value / factor::trial_bound);
    }
    facts.twist_factors = &factors;
    facts.twist_rho_ceiling = rho_bits(largest);
    facts.joint_rho_bits = joint_rho_bits(group.order, cofactor, factors);
    facts.joint_rho_exact = factors.complete() && cofactor.complete();
    const bool open = needed && std::min(facts.twist_rho_ceiling, facts.joint_rho_bits) >= least_rho_bits;
    bench.want(group.twist_order(), open ? for_unknown : 0);
    bench.want(group.cofactor, open ? for_presumed : 0);
    if (factors.complete() && largest > 1) {
        facts.twist = examine_subgroup(group.equation.p, largest, needed, bench);
    }
}

/// The largest divisor of `count` that the first point shows in the group's exponent, by the primes given.
Integer shown_exponent(const curves::Equation& e, const Integer& count,
                       const std::map<Integer, size_t>& primes) {
    const curves::Point point = e.first_point(0).value();
    Integer shown = 1;
    for (const auto& [prime, exponent] : primes) {
        std::optional<curves::Point> part = e.multiply(count / power(prime, exponent), point);
        for (size_t i = 0; part && i < exponent; ++i, part = e.multiply(prime, *part)) {
            shown *= prime;
        }
    }
    return shown;
}

/// The orders of points fix the trace modulo their least common multiple. Validation has shown that the
/// counts are multiples of those orders.
bool is_count_proved(const curves::Group& group, Workbench& bench, factor::Budget& budget) {
    if (curves::is_count_certain(group)) {
        return true;
    }
    std::map<Integer, size_t> primes = bench.factors_of(group.cofactor).primes();
    ++primes[group.order];
    const auto& twist_primes = bench.factors_of(group.twist_order()).primes();
    if (!budget.spend(40 * bit_length(group.equation.p) * (primes.size() + twist_primes.size()))) {
        return false;
    }
    const Integer modulus =
        lcm(lcm(group.order, shown_exponent(group.equation, group.order * group.cofactor, primes)),
            shown_exponent(group.equation.twist(), group.twist_order(), twist_primes));
    return modulus * modulus > 16 * group.equation.p;
}

/// Takes the last part of a budget away.
factor::Budget reserve(factor::Budget& budget) {
    factor::Budget rest = budget;
    rest.products = budget.products / 4;
    budget.products -= rest.products;
    const auto left = budget.deadline - factor::Budget::Clock::now();
    budget.deadline -= std::min<factor::Budget::Clock::duration>(left / 4, std::chrono::seconds(2));
    return rest;
}

}  // namespace

double rho_bits(const Integer& n) {
    return (log_two(n) + std::log2(std::numbers::pi / 4)) / 2;
}

Subgroup examine_subgroup(const Integer& p, const Integer& n, bool needed, Workbench& bench) {
    if (n == p) {
        return {n};
    }
    if (const std::optional<size_t> degree = curves::small_embedding_degree(p, n, 100)) {
        return {n, *degree, (n - 1) / *degree};
    }
    const Factorization& factors = bench.factors_of(n - 1);
    Integer degree = n - 1;
    const auto reduce_by = [&](const Integer& factor) {
        while (divides(factor, degree) && power_mod(p, degree / factor, n) == 1) {
            degree /= factor;
        }
    };
    for (const auto& [prime, exponent] : factors.primes()) {
        reduce_by(prime);
    }
    for (const Factorization::Composite& part : factors.composites()) {
        reduce_by(part.value);
    }
    const Integer index = (n - 1) / degree;
    bench.want(n - 1, needed && index <= most_embedding_index ? for_presumed : 0);
    return {n, degree, index, factors.complete(), &factors};
}

Facts examine(const curves::Group& group, unsigned needs, Workbench& bench, Prover& prover,
              factor::Budget budget) {
    const curves::Equation& e = group.equation;
    factor::Budget last = reserve(budget);
    Facts facts;
    facts.group = group;
    if (divides(2, group.order * group.cofactor)) {
        facts.cubic_roots = roots_mod({e.b, e.a, 0, 1}, e.p);
    }
    do {
        facts.subgroup = examine_subgroup(e.p, group.order, (needs & needs_index) != 0, bench);
        examine_discriminant(facts, (needs & needs_discriminant) != 0, bench);
        examine_twist(facts, (needs & needs_twist) != 0, bench);
        facts.field_proof = prover.prove(e.p);
        facts.order_proof = prover.prove(group.order);
    } while (bench.work(budget));
    facts.count_proved = is_count_proved(group, bench, last);
    if ((needs & needs_class_number) != 0) {
        facts.large_class_number = class_number_exceeds(facts.discriminant, least_class_number, last);
    }
    return facts;
}

}  // namespace lanewise::audit
