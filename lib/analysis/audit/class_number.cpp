#include "analysis/audit/class_number.hpp"

#include <cmath>
#include <numbers>
#include <set>

#include "arith/small_primes.hpp"

namespace lanewise::audit {
namespace {

using namespace arith;

constexpr size_t forms_tried = 3;

/// A composition takes about as long as so many modular products.
constexpr uint64_t composition_cost = 128;

/// ax^2 + bxy + cy^2, reduced.
struct QuadraticForm {
    Integer a, b, c;

    QuadraticForm(Integer first, Integer middle, const Integer& discriminant)
        : a(std::move(first)), b(std::move(middle)), c((b * b - discriminant) / (4 * a)) {
        for (Integer shift, sum;; std::swap(a, c), b = -b) {
            // Brings b into (-a, a].
            sum = a - b;
            sum >>= 1;
            mpz_fdiv_q(shift.get_mpz_t(), sum.get_mpz_t(), a.get_mpz_t());
            sum = a * shift;
            b += sum;
            mpz_addmul(c.get_mpz_t(), shift.get_mpz_t(), b.get_mpz_t());
            b += sum;
            if (a <= c) {
                return;
            }
        }
    }

    /// It is the same for a class and its inverse, and for no others.
    [[nodiscard]] std::pair<Integer, Integer> up_to_sign() const { return {a, abs(b)}; }
};

/// Dirichlet's composition, with g = gcd(a1, a2, (b1 + b2) / 2) = u a1 + v a2 + w (b1 + b2) / 2.
QuadraticForm compose(const QuadraticForm& f, const QuadraticForm& h, const Integer& discriminant) {
    const Integer mean = (f.b + h.b) / 2;
    Integer common;
    Integer v;
    Integer scale;
    Integer w;
    mpz_gcdext(common.get_mpz_t(), v.get_mpz_t(), nullptr, h.a.get_mpz_t(), f.a.get_mpz_t());
    Integer g;
    mpz_gcdext(g.get_mpz_t(), scale.get_mpz_t(), w.get_mpz_t(), common.get_mpz_t(), mean.get_mpz_t());
    const Integer k = mod(scale * v * (mean - h.b) - w * h.c, f.a / g);
    return {f.a / g * (h.a / g), h.b + 2 * (h.a / g) * k, discriminant};
}

/// Baby steps to f^m, and giant steps of f^(2m), since a step also meets its inverse.
std::optional<bool> order_exceeds(const QuadraticForm& f, const Integer& discriminant, uint64_t bound,
                                  factor::Budget& budget) {
    const auto m = static_cast<uint64_t>(std::sqrt(bound / 2)) + 1;
    QuadraticForm step(1, mod(discriminant, 2), discriminant);
    std::set babies = {step.up_to_sign()};
    for (uint64_t i = 0; i < m; ++i) {
        if (!budget.spend(composition_cost)) {
            return std::nullopt;
        }
        step = compose(step, f, discriminant);
        babies.insert(step.up_to_sign());
    }
    const QuadraticForm giant = compose(step, step, discriminant);
    step = giant;
    for (uint64_t excluded = m; excluded < bound;
         excluded += 2 * m, step = compose(step, giant, discriminant)) {
        if (!budget.spend(composition_cost)) {
            return std::nullopt;
        }
        if (babies.contains(step.up_to_sign())) {
            return false;
        }
    }
    return true;
}

}  // namespace

std::optional<bool> class_number_exceeds(const Integer& discriminant, uint64_t bound,
                                         factor::Budget& budget) {
    // By Dirichlet's formula, and L(1) < ln |D|. The three smallest |D| have more units, but the class
    // number 1.
    const double bits = log_two(discriminant);
    if (bits / 2 + std::log2(bits * std::numbers::ln2 / std::numbers::pi) <= std::log2(bound)) {
        return false;
    }
    size_t tried = 0;
    for (const uint32_t prime : primes_between(3, 1000)) {
        if (jacobi(discriminant, prime) != 1) {
            continue;
        }
        const Integer root = sqrt_mod(discriminant, prime).value();
        const QuadraticForm form(prime, divides(2, root - discriminant) ? root : root + prime, discriminant);
        const std::optional<bool> exceeds = order_exceeds(form, discriminant, bound, budget);
        if (exceeds == true) {
            return true;
        }
        if (!exceeds || ++tried == forms_tried) {
            break;
        }
    }
    return std::nullopt;
}

}  // namespace lanewise::audit
