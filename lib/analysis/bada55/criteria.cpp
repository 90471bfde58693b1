#include "analysis/bada55/criteria.hpp"

#include <algorithm>
#include <numeric>

#include "analysis/audit/facts.hpp"
#include "arith/polynomial_roots.hpp"
#include "arith/primality.hpp"
#include "arith/small_primes.hpp"
#include "curves/counting.hpp"

namespace lanewise::bada55 {
namespace {

using namespace arith;
using curves::Equation;

/// Below this size, a count is quicker than a search for roots.
constexpr size_t least_sieved_bits = 36;

bool has_point_of_order_three(const Equation& e, bool with_twist) {
    const std::vector<Integer> roots =
        roots_mod({divide_mod(-e.a * e.a, 3, e.p), 4 * e.b, 2 * e.a, 0, 1}, e.p);
    return std::ranges::any_of(
        roots, [&](const Integer& x) { return with_twist || jacobi(e.right_side(x), e.p) == 1; });
}

/// The two counts add up to 2p + 2.
uint64_t forced_twist_cofactor(uint64_t cofactor, const Integer& p) {
    const uint64_t twos = std::gcd(residue(2 * p + 2 - std::gcd(cofactor, 8), 8), 8);
    return twos * (cofactor % 3 == 0 && residue(p, 3) == 2 ? 3 : 1);
}

bool resists_transfers(const Integer& p, const Integer& n) {
    return n != p && index_of(p, n) <= audit::most_embedding_index;
}

}  // namespace

std::optional<Integer> count_by_steps(const Equation& equation, Abort abort) {
    const auto& [p, a, b] = equation;
    if (bit_length(p) >= least_sieved_bits &&
        ((abort.tolerated % 2 != 0 && !roots_mod({b, a, 0, 1}, p).empty()) ||
         (abort.tolerated % 3 != 0 && has_point_of_order_three(equation, abort.with_twist)))) {
        return std::nullopt;
    }
    return curves::count_points(equation);
}

Criteria Criteria::prime_order(const Description& description) {
    constexpr std::string_view names[] = {"any", "prime"};
    return {.twist = static_cast<Twist>(description.choice("twist", names))};
}

Abort Criteria::early_abort() const {
    return {most == multiple ? multiple : 0, twist == Twist::least};
}

std::optional<Integer> Criteria::admit(const curves::Curve& curve, const Counter& counter) const {
    if (curves::is_singular(curve)) {
        return std::nullopt;
    }
    const Equation e = curves::weierstrass_model(curve).first;
    // A cubic whose discriminant is no square has one root.
    if (early_abort().tolerated % 2 == 1 && e.p > 7 && jacobi(-e.discriminant(), e.p) == -1) {
        return std::nullopt;
    }
    std::optional<Integer> count = counter(e, early_abort());
    if (!count || (side != Side::any && (side == Side::below ? *count >= e.p : *count <= e.p))) {
        return std::nullopt;
    }
    const std::optional<uint64_t> cofactor =
        residue(*count, multiple) == 0 ? cofactor_of(*count, most) : std::nullopt;
    if (!cofactor || *cofactor % multiple != 0) {
        return std::nullopt;
    }
    if (twist != Twist::any) {
        const Integer other = 2 * e.p + 2 - *count;
        const std::optional<uint64_t> its_cofactor =
            cofactor_of(other, twist == Twist::least ? forced_twist_cofactor(*cofactor, e.p) : most_twist);
        if (!its_cofactor || !resists_transfers(e.p, other / *its_cofactor)) {
            return std::nullopt;
        }
    }
    return resists_transfers(e.p, *count / *cofactor) ? count : std::nullopt;
}

std::optional<uint64_t> cofactor_of(Integer count, uint64_t most) {
    static const std::vector<uint32_t> primes = primes_between(2, most_cofactor);
    uint64_t cofactor = 1;
    for (size_t i = 0; i < primes.size() && cofactor * primes[i] <= most;) {
        if (count != primes[i] && residue(count, primes[i]) == 0) {
            count /= primes[i];
            cofactor *= primes[i];
        } else {
            ++i;
        }
    }
    return is_probable_prime(count) ? std::optional(cofactor) : std::nullopt;
}

Integer index_of(const Integer& g, const Integer& n) {
    audit::Workbench bench({});
    bench.factor_alone(n - 1, {.products = 1 << 20, .progress = {}});
    return audit::examine_subgroup(g, n, false, bench).index;
}

}  // namespace lanewise::bada55
