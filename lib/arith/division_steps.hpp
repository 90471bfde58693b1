// Inversion by Bernstein and Yang's division steps ("Fast constant-time gcd computation and modular
// inversion", 2019), which takes less than half the time of Fermat's power. Time depends on no value.
//
// A step maps (delta, f, g) to (1 - delta, g, (g - f) / 2) if delta > 0 and g is odd, and otherwise to
// (1 + delta, f, (g + (g % 2) f) / 2). From delta = 1/2 and numbers of 256 bits, g is 0 after 590 steps, as
// Wuille and others have computed ("safegcd-bounds", 2021). We take 600. Then f is the gcd, up to its sign.
#pragma once

#include "arith/words.hpp"
#include "base/ct.hpp"

namespace lanewise::arith {

/// The limbs may have either sign.
struct StepNumber {
    static constexpr size_t radix = 60;
    static constexpr std::int64_t limb_mask = pow2(radix) - 1;

    std::int64_t limb[5];

    LANEWISE_INLINE static StepNumber from(const uint64_t (&words)[4]) {
        StepNumber n;
        for (size_t i = 0; i < 5; ++i) {
            n.limb[i] = static_cast<std::int64_t>(Words{words, 4}.at_bit(radix * i)) & limb_mask;
        }
        return n;
    }
};

namespace steps {

using std::int64_t;

inline constexpr size_t long_run = StepNumber::radix;
inline constexpr size_t short_run = long_run / 3;

/// A run of n steps takes (f, g) to (u f + v g, q f + r g) / 2^n. In each row the sizes add up to at most
/// 2^n.
struct Matrix {
    int64_t u, v, q, r;
};

LANEWISE_INLINE Matrix operator*(const Matrix& a, const Matrix& b) {
    return {a.u * b.u + a.v * b.q, a.u * b.v + a.v * b.r, a.q * b.u + a.r * b.q, a.q * b.v + a.r * b.r};
}

/// Twenty steps depend on twenty bits, which leaves room in each word for its row of the matrix.
///
/// A new row for g is the mean of two independent rows, or half of one, so no entry ever reaches -2^20 again.
/// With entries in (-2^20, 2^20], fields of 21 bits can be told apart, and no sum overflows.
LANEWISE_INLINE Matrix run_short(int64_t& zeta, uint64_t low_f, uint64_t low_g) {
    constexpr size_t first = short_run + 1;
    constexpr size_t second = 2 * first;
    auto f = static_cast<int64_t>(low_f % pow2(short_run) + pow2(first + short_run));
    auto g = static_cast<int64_t>(low_g % pow2(short_run) + pow2(second + short_run));
    LANEWISE_UNROLL
    for (size_t i = 0; i < short_run; ++i) {
        // zeta is -(delta + 1/2).
        const auto positive = static_cast<int64_t>(ct::barrier(zeta >> 63));
        const auto odd = static_cast<int64_t>(ct::barrier(0 - (g & 1)));
        const int64_t exchange = positive & odd;
        const int64_t change = ((f ^ positive) - positive) & odd;
        f ^= (f ^ g) & exchange;
        g = (g + change) >> 1;
        zeta = (zeta ^ exchange) - 1;
    }
    const auto row = [](int64_t word) {
        constexpr int64_t bias = pow2(short_run) - 1;
        const int64_t entries = (word + int64_t{pow2(short_run)}) >> first;
        const int64_t upper = (entries + bias) >> first;
        return std::pair(entries - (upper << first), upper);
    };
    const auto [u, v] = row(f);
    const auto [q, r] = row(g);
    return {u, v, q, r};
}

inline Matrix run_long(int64_t& zeta, uint64_t f, uint64_t g) {
    Matrix all = {1, 0, 0, 1};
    LANEWISE_UNROLL
    for (size_t i = 0; i < long_run; i += short_run) {
        all = run_short(zeta, (all.u * f + all.v * g) >> i, (all.q * f + all.r * g) >> i) * all;
    }
    return all;
}

/// (u a + v b) / 2^60. A multiple of p makes the division exact, so the result exceeds the larger of a and b
/// by less than p. Where it is exact anyway, p may be zero.
LANEWISE_INLINE StepNumber combine(int64_t u, const StepNumber& a, int64_t v, const StepNumber& b,
                                   const StepNumber& p = {}, uint64_t inverse_of_p = 0) {
    const auto column = [&](size_t i) { return int128_t{u} * a.limb[i] + int128_t{v} * b.limb[i]; };
    int128_t sum = column(0);
    const int64_t multiple = (0 - static_cast<uint64_t>(sum)) * inverse_of_p & StepNumber::limb_mask;
    sum += int128_t{multiple} * p.limb[0];
    StepNumber result;
    LANEWISE_UNROLL
    for (size_t i = 1; i < 5; ++i) {
        sum = (sum >> long_run) + column(i) + int128_t{multiple} * p.limb[i];
        result.limb[i - 1] = static_cast<int64_t>(sum) & StepNumber::limb_mask;
    }
    result.limb[4] = static_cast<int64_t>(sum >> long_run);
    return result;
}

}  // namespace steps

/// An inverse is smaller than so many times the modulus.
inline constexpr size_t inverse_bound = 11;

/// 1 / x modulo a prime p of up to 256 bits, or 0 for 0, with 0 <= x < p. Only the top limb of the result can
/// be negative. It is inlined, so that the zero limbs of a constant modulus cost nothing.
LANEWISE_INLINE StepNumber invert_by_steps(const StepNumber& x, const StepNumber& p) {
    using steps::combine;
    const uint64_t inverse_of_p = inverse_of_odd(p.limb[0]);

    // Throughout, f = d x and g = e x modulo p.
    StepNumber f = p;
    StepNumber g = x;
    StepNumber d = {};
    StepNumber e = {{1}};
    std::int64_t zeta = -1;
    for (size_t done = 0; done < 590; done += steps::long_run) {
        const auto [u, v, q, r] = steps::run_long(zeta, f.limb[0], g.limb[0]);
        f = combine(u, f, v, std::exchange(g, combine(q, f, r, g)));
        d = combine(u, d, v, std::exchange(e, combine(q, d, r, e, p, inverse_of_p)), p, inverse_of_p);
    }
    const auto sign = static_cast<std::int64_t>(ct::bit_mask(static_cast<uint64_t>(f.limb[4]) >> 63) | 1);
    return combine(sign * std::int64_t{pow2(steps::long_run)}, d, 0, d);
}

}  // namespace lanewise::arith
