#include "analysis/bada55/constants.hpp"

#include "arith/fixed_point.hpp"

namespace lanewise::bada55 {
namespace {

using namespace arith;

/// The last 128 bits are for guard.
constexpr size_t precision = 8 * 176 + 128;

/// The sum of (-1)^k / (k + 1)^s. Euler's weights on the second half of 2n terms leave an error of 8^-n.
Integer eta(size_t s) {
    constexpr size_t n = precision / 3;
    Integer sum = 0;
    Integer weight = power_of_two(n);
    Integer binomial = 1;
    for (size_t k = 0; k < 2 * n; ++k) {
        if (k >= n) {
            weight -= binomial;
            binomial = binomial * (2 * n - k) / (k - n + 1);
        }
        sum += (weight << precision) / power(k + 1, s) * (k % 2 == 0 ? 1 : -1);
    }
    return sum >> n;
}

Integer zeta(size_t s) {
    return (eta(s) << (s - 1)) / (power_of_two(s - 1) - 1);
}

/// By Brent and McMillan, with an error of about e^(-4n) for n = 2^9.
Integer euler_gamma() {
    constexpr size_t log_n = 9;
    Integer a = -eta(1) * log_n;
    Integer b = power_of_two(precision);
    Integer a_sum = a;
    Integer b_sum = b;
    for (size_t k = 1; b != 0; ++k) {
        b = (b << 2 * log_n) / (k * k);
        a = ((a << 2 * log_n) / k + b) / k;
        a_sum += a;
        b_sum += b;
    }
    return (a_sum << precision) / b_sum;
}

/// Each constant, and then its reciprocal.
std::vector<Integer> all_constants() {
    const FixedPoint f(precision);
    const Integer one = f.one().re;
    const auto root = [](long n) { return Integer(sqrt(Integer(n) << 2 * precision)); };
    const auto ratio = [](const Integer& a, const Integer& b) { return Integer((a << precision) / b); };
    const Complex turn1 = f.exp({0, one});
    const Complex turn2 = f.multiply(turn1, turn1);
    const Integer constants[] = {f.pi(),
                                 f.exp(f.one()).re,
                                 euler_gamma(),
                                 root(2),
                                 root(3),
                                 root(5),
                                 root(7),
                                 eta(1),
                                 (one + root(5)) / 2,
                                 zeta(3),
                                 zeta(5),
                                 turn1.im,
                                 turn2.im,
                                 turn1.re,
                                 turn2.re,
                                 ratio(turn1.im, turn1.re),
                                 ratio(turn2.im, turn2.re)};
    static_assert(std::size(constants) == std::size(constant_names));
    std::vector<Integer> all;
    for (const Integer& x : constants) {
        all.insert(all.end(), {x, ratio(one, x)});
    }
    return all;
}

}  // namespace

Integer Extraction::bytes(size_t count) const {
    static const std::vector<Integer> all = all_constants();
    const Integer& x = all[2 * constant + (is_reciprocal ? 1 : 0)];
    const Integer y = start == Start::point ? mod(x, power_of_two(precision)) : Integer(abs(x));
    const size_t length =
        start == Start::point ? precision : round_up(bit_length(y), start == Start::byte ? 8 : 1);
    return ((y >> (length - 8 * count - 1)) + (rounds ? 1 : 0)) >> 1;
}

}  // namespace lanewise::bada55
