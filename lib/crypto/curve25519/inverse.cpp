// Inversion by Bernstein and Yang's division steps ("Fast constant-time gcd computation and modular
// inversion", 2019), which takes less than half the time of Fermat's power.
//
// A step maps (delta, f, g) to (1 - delta, g, (g - f) / 2) if delta > 0 and g is odd, and otherwise to
// (1 + delta, f, (g + (g % 2) f) / 2). From delta = 1/2 and numbers of 256 bits, g is 0 after 590 steps, as
// Wuille and others have computed ("safegcd-bounds", 2021). We take 600. Then f is the gcd, up to its sign.
#include "arith/words.hpp"
#include "crypto/curve25519/residue.hpp"

namespace lanewise::curve25519 {
namespace {

using std::int64_t;
__extension__ using int128_t = __int128;

constexpr size_t short_run = 20;
constexpr size_t long_run = 3 * short_run;
constexpr int64_t limb_mask = pow2(long_run) - 1;

/// In radix 2^60. The top limb has the sign.
struct Signed {
    int64_t limb[5];
};

/// A run of n steps takes (f, g) to (u f + v g, q f + r g) / 2^n. In each row the sizes add up to at most
/// 2^n.
struct Matrix {
    int64_t u, v, q, r;
};

Matrix operator*(const Matrix& a, const Matrix& b) {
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

Matrix run_long(int64_t& zeta, uint64_t f, uint64_t g) {
    Matrix all = {1, 0, 0, 1};
    LANEWISE_UNROLL
    for (size_t i = 0; i < long_run; i += short_run) {
        all = run_short(zeta, (all.u * f + all.v * g) >> i, (all.q * f + all.r * g) >> i) * all;
    }
    return all;
}

/// (u a + v b) / 2^60. If Modular, a multiple of p = 2^255 - 19 makes the division exact, so the result
/// exceeds the larger of a and b by less than p.
template <bool Modular>
LANEWISE_INLINE Signed combine(int64_t u, const Signed& a, int64_t v, const Signed& b) {
    const auto column = [&](size_t i) { return int128_t{u} * a.limb[i] + int128_t{v} * b.limb[i]; };
    int128_t sum = column(0);
    const int64_t multiple = Modular ? static_cast<uint64_t>(sum) * inverse_of_odd(19) & limb_mask : 0;
    sum -= int128_t{multiple} * 19;
    Signed result;
    LANEWISE_UNROLL
    for (size_t i = 1; i < 5; ++i) {
        sum = (sum >> long_run) + column(i) + (i == 4 ? int128_t{multiple} << (255 - 4 * long_run) : 0);
        result.limb[i - 1] = static_cast<int64_t>(sum) & limb_mask;
    }
    result.limb[4] = static_cast<int64_t>(sum >> long_run);
    return result;
}

}  // namespace

PortableField::Element invert(const Number& x) {
    // Throughout, f = d x and g = e x modulo p.
    Signed f = {{-19, 0, 0, 0, pow2(255 - 4 * long_run)}};
    Signed g;
    Signed d = {};
    Signed e = {{1}};
    for (size_t i = 0; i < 5; ++i) {
        g.limb[i] = static_cast<int64_t>(arith::Words{x.word, 4}.at_bit(long_run * i)) & limb_mask;
    }
    int64_t zeta = -1;
    for (size_t steps = 0; steps < 590; steps += long_run) {
        const auto [u, v, q, r] = run_long(zeta, f.limb[0], g.limb[0]);
        f = combine<false>(u, f, v, std::exchange(g, combine<false>(q, f, r, g)));
        d = combine<true>(u, d, v, std::exchange(e, combine<true>(q, d, r, e)));
    }

    // |d| <= 11p. What lies from bit 255 up, with 16 added, is worth 19 times as much below it.
    using F = PortableField;
    const auto limb = [&](size_t i) { return static_cast<uint64_t>(d.limb[i]); };
    const F::Element low = F::unpack({limb(0) | limb(1) << 60, limb(1) >> 4 | limb(2) << 56,
                                      limb(2) >> 8 | limb(3) << 52, limb(3) >> 12 | limb(4) << 48});
    const F::Element positive = F::add(low, F::small(19 * static_cast<uint64_t>((d.limb[4] >> 15) + 16)));
    const F::Element value = F::long_factor(F::sub(positive, F::small(19 * 16)));
    return F::long_factor(
        F::select(ct::bit_mask(static_cast<uint64_t>(f.limb[4]) >> 63), F::negate(value), value));
}

}  // namespace lanewise::curve25519
