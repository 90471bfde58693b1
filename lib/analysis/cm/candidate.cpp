#include "analysis/cm/candidate.hpp"

#include "arith/primality.hpp"
#include "arith/small_primes.hpp"
#include "curves/curve.hpp"

namespace lanewise::cm {

Judge::Judge(const Recipe& recipe)
    : recipe_(recipe), primes_(arith::primes_between(2, recipe.larger_bound() + 1)) {}

unsigned Judge::strip_cofactor(Integer& order) const {
    unsigned cofactor = 1;
    for (const uint32_t prime : primes_) {
        for (; mpz_divisible_ui_p(order.get_mpz_t(), prime) != 0; order /= prime) {
            cofactor *= prime;
            if (cofactor > recipe_.larger_bound()) {
                return 0;
            }
        }
    }
    return cofactor;
}

unsigned Judge::allowed_sides(const std::array<unsigned, 2>& cofactors) const {
    const auto within = [&](size_t side, unsigned bound) {
        return cofactors[side] != 0 && cofactors[side] <= bound;
    };
    unsigned sides = 0;
    for (size_t side = 0; side < 2; ++side) {
        if (within(side, recipe_.max_cofactor) &&
            (!recipe_.twist_secure || within(1 - side, recipe_.max_twist_cofactor))) {
            sides |= 1U << side;
        }
    }
    return sides;
}

std::optional<Accepted> Judge::accept(const Window& window, uint32_t index) const {
    if (index < window.begin || index >= window.end || (window.pattern() >> index % 64 & 1) == 0) {
        return std::nullopt;
    }
    const Integer u = window.u(index);
    const Integer p = window.norm(u) / 4;
    std::array<Integer, 3> parts = {p + 1 - u, p + 1 + u, p};
    const std::array cofactors = {strip_cofactor(parts[0]), strip_cofactor(parts[1])};
    const std::vector<bool> prime = arith::are_probable_primes(parts);
    const unsigned sides = allowed_sides({prime[0] ? cofactors[0] : 0, prime[1] ? cofactors[1] : 0});
    if (!prime[field_part] || sides == 0) {
        return std::nullopt;
    }
    const size_t side = trailing_zeros(sides);
    const auto transfers = [&](size_t which) {
        return curves::small_embedding_degree(p, parts[which], 100).has_value();
    };
    if (transfers(side) || (recipe_.twist_secure && transfers(1 - side))) {
        return std::nullopt;
    }
    return Accepted{index,
                    p,
                    side == 0 ? u : -u,
                    parts[side],
                    cofactors[side],
                    recipe_.twist_secure ? cofactors[1 - side] : 0};
}

}  // namespace lanewise::cm
