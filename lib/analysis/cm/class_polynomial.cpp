#include "analysis/cm/class_polynomial.hpp"

#include <cmath>
#include <numbers>
#include <numeric>

#include "arith/fixed_point.hpp"
#include "base/fail.hpp"

namespace lanewise::cm {
namespace {

using namespace arith;

/// A primitive reduced form with b >= 0. If it is `paired`, that with -b is reduced too, and has the
/// conjugate j.
struct ReducedForm {
    long a;
    long b;
    bool paired;
};

std::vector<ReducedForm> reduced_forms(long d) {
    std::vector<ReducedForm> forms;
    for (long a = 1; 3 * a * a <= d; ++a) {
        for (long b = d % 2; b <= a; b += 2) {
            const long c = (b * b + d) / (4 * a);
            if (4 * a * c == b * b + d && c >= a && std::gcd(std::gcd(a, b), c) == 1) {
                forms.push_back({a, b, b != 0 && b != a && a != c});
            }
        }
    }
    return forms;
}

/// The product of all 1 - q^n, by Euler's pentagonal numbers. Truncation can leave a last unit in a power.
Complex euler_product(const FixedPoint& f, const Complex& q) {
    Complex sum = f.one();
    Complex q_k = f.one();
    Complex term = f.one();
    for (bool negative = true; bit_length(term.re) + bit_length(term.im) > 4; negative = !negative) {
        const Complex previous = std::exchange(q_k, f.multiply(q_k, q));
        const Complex first = f.multiply(term, f.multiply(previous, q_k));
        term = f.multiply(first, q_k);
        sum = negative ? sum - first - term : sum + first + term;
    }
    return sum;
}

/// With g the product of all (1 + q^n)^24, j is (1 + 256qg)^3 / qg. It takes 1 / q, which keeps its
/// precision.
Complex j_invariant(const FixedPoint& f, const Complex& inverse_q) {
    const auto cube = [&](const Complex& z) { return f.multiply(z, f.multiply(z, z)); };
    const Complex q = f.divide(f.one(), inverse_q);
    Complex g = cube(f.divide(euler_product(f, f.multiply(q, q)), euler_product(f, q)));
    for (size_t i = 0; i < 3; ++i) {
        g = f.multiply(g, g);
    }
    const Complex qg = f.multiply(q, g);
    return f.multiply(inverse_q, f.divide(cube(f.one() + Complex{256 * qg.re, 256 * qg.im}), g));
}

}  // namespace

Polynomial class_polynomial(unsigned d) {
    const std::vector<ReducedForm> forms = reduced_forms(d);
    // |j| is below 2100 + |1 / q|, and |1 / q| is above 230. So 1 + |j| has at most four more bits.
    size_t degree = 0;
    double height = 0;
    for (const ReducedForm& form : forms) {
        degree += form.paired ? 2 : 1;
        height += (form.paired ? 2 : 1) *
                  (4 + std::numbers::pi * std::sqrt(d) / static_cast<double>(form.a) / std::numbers::ln2);
    }
    if (degree > most_class_number) {
        fail(Fault::bad_input, "the discriminant {} has the class number {}, and the most is {}", d, degree,
             most_class_number);
    }
    const size_t bits = static_cast<size_t>(height) + 128;
    const FixedPoint f(bits);
    const Integer pi = f.pi();
    const Integer pi_root = pi * sqrt(Integer(d) << 2 * bits) >> bits;

    Polynomial product = {f.one().re};
    for (const auto& [a, b, paired] : forms) {
        const Complex j = j_invariant(f, f.exp({pi_root / a, pi * b / a}));
        const Polynomial factor = paired
                                      ? Polynomial{(j.re * j.re + j.im * j.im) >> bits, -2 * j.re, f.one().re}
                                      : Polynomial{-j.re, f.one().re};
        Polynomial next(product.size() + factor.size() - 1);
        for (size_t i = 0; i < product.size(); ++i) {
            for (size_t k = 0; k < factor.size(); ++k) {
                next[i + k] += product[i] * factor[k] >> bits;
            }
        }
        product = std::move(next);
    }
    for (Integer& coefficient : product) {
        coefficient = (coefficient + power_of_two(bits - 1)) >> bits;
    }
    return product;
}

}  // namespace lanewise::cm
