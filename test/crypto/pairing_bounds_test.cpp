// No kernel asks more of an arithmetic than its limits, and within them the arithmetic is exact.
#include "crypto/pairing/fused_limbs.hpp"
#include "crypto/pairing/interleaved_field.hpp"
#include "crypto/pairing/make_kernels.hpp"
#include "crypto/pairing/montgomery_limbs.hpp"
#include "crypto/pairing/sliced_field.hpp"
#include "crypto/pairing/twelve_doubles.hpp"
#include "support/integers.hpp"
#include "support/units.hpp"

namespace lanewise::test::pairing_bounds_test {
namespace {

using arith::Integer;
using bn::Limits;
using pairing::Curve;

// ---- Multipliers of one lane, which do just what the instructions do ----

template <class Wide>
struct PlainWords {
    using Word = uint64_t;
    using Bits = uint64_t;
    using Column = Wide;
    static constexpr size_t lanes = 1;
    static constexpr size_t half = 4 * sizeof(Wide);
    static constexpr size_t radix = half == 32 ? 29 : 56;

    static Word splat(uint64_t value) { return value; }
    static Word narrow(Column column) { return static_cast<Word>(column); }
    static Word upper_half(Column column) { return narrow(column >> half); }
    static Word shift_signed(Word a, size_t count) { return static_cast<int64_t>(a) >> count; }
    static int128_t factor(Word a) { return static_cast<int64_t>(shift_signed(a << (64 - half), 64 - half)); }
    static Column product(Word a, Word b) { return static_cast<Column>(factor(a) * factor(b)); }
    static void add_product(Column& sum, Word a, Word b) { sum += product(a, b); }

    static Word add_low(Word sum, Word a, Word b) { return sum + a * b % pow2(52); }
    static Word add_high(Word sum, Word a, Word b) {
        return sum + static_cast<Word>(uint128_t{a % pow2(52)} * (b % pow2(52)) >> 52);
    }
};

using Limbs29 = bn::MontgomeryLimbs<PlainWords<uint64_t>>;
using Limbs52 = bn::FusedLimbs<PlainWords<uint64_t>>;
using Limbs56 = bn::MontgomeryLimbs<PlainWords<uint128_t>>;

/// Any integer up to a size, in a double.
struct Bound {
    long double size = 0;

    static Bound exact(long double size) {
        prove(size <= 0x1p53L, "a double is rounded");
        return {size};
    }

    Bound operator+(Bound b) const { return exact(size + b.size); }
    Bound operator-(Bound b) const { return *this + b; }
    Bound operator*(Bound b) const { return exact(size * b.size); }
};

struct Bounds {
    using Word = Bound;
    using Bits = uint64_t;

    static Bits gather(auto lane) { return lane(0); }
    static Bound from_bits(Bits whole) { return real(static_cast<double>(whole)); }
    static Bound real(double value) { return Bound::exact(std::abs(value)); }
    static Bound fused(Bound a, Bound b, Bound c) { return a * b + c; }

    static Bound carry(Bound& a, int64_t radix) {
        const long double quotient = a.size / radix + 1;
        a.size = radix / 2.0L + 1;
        return {quotient};
    }
};

using Doubles = bn::TwelveDoubles<Bounds>;

// ---- What the kernels ask ----

template <class F>
void run_group(const bn::Parameters& curve) {
    typename bn::Points<F>::Affine point = {};
    const bn::Digits digits = {};
    bn::add_points<F>(curve, point, point);
    bn::multiply_points<F>(curve, &point, &digits);
}

template <class Layout>
Limits asked_by_kernels(Curve name, bool with_groups) {
    // These steps bring every kind of value to every kind of step.
    bn::Parameters curve = bn::parameters(name);
    using enum bn::Step;
    const auto steps = {twice, add, twice, twice, subtract, add_psi, subtract_psi_twice};
    curve.step_count = std::ranges::copy(steps, curve.steps).out - curve.steps;
    curve.power = {{3, 0, -5, 7}, 4, 4, 2};

    most_asked = {0, 0, 0, 0, 0, 0};
    using F = bn::Field<Layout>;
    const bn::Design design = bn::make_design<F>("");
    const bn::Pair pairs[3] = {};
    bn::Value value = {};
    uint64_t in_g2[3];
    for (const size_t rounds : {1, 2, 3}) {
        design.miller(curve, &value, in_g2, pairs, rounds);
    }
    design.multiply(curve, &value, &value);
    design.final_power(curve, &value, pairing::Exponent::exact);
    design.final_power(curve, &value, pairing::Exponent::mcl);
    if (with_groups) {
        const bn::Digits digits = {};
        run_group<F>(curve);
        bn::raise_values<F>(curve, &value, &digits);
        (void)bn::is_in_gt<F>(curve, value);
    }
    return most_asked;
}

void check_within(const Limits& asked, const Limits& limits) {
    for (size_t Limits::*const limit : {&Limits::factor, &Limits::passing, &Limits::columns,
                                        &Limits::products, &Limits::worth, &Limits::lifted}) {
        CHECK(asked.*limit > 0);
        CHECK(asked.*limit <= limits.*limit);
    }
}

template <class A>
void check_kernels(Curve curve, bool with_groups = true) {
    CAPTURE(A::limbs, curve);
    using One = Units<1, A::is_tight, A::has_signed_factors>;
    check_within(asked_by_kernels<bn::SlicedField<One, 2>>(curve, with_groups), A::limits);
    if (with_groups) {
        run_group<bn::Field<bn::SlicedField<One, 1>>>(bn::parameters(curve));
        check_within(most_asked, A::limits);
    }
    using Four = Units<4, A::is_tight, A::has_signed_factors>;
    check_within(asked_by_kernels<bn::InterleavedField<Four>>(curve, with_groups), A::limits);
}

TEST_CASE("the kernels of pairings keep to the limits of each arithmetic", "[pairing-bounds]") {
    // Its xi is the larger, and nothing else of a curve counts.
    check_kernels<Limbs29>(Curve::alt_bn128);
    check_kernels<Limbs52>(Curve::alt_bn128);
    check_kernels<Limbs56>(Curve::alt_bn128);
    check_kernels<Doubles>(Curve::bn256, false);
}

// ---- What the arithmetics give ----

/// Throws unless twelve doubles are exact within the limits.
void prove_doubles(const Limits& limits) {
    Bound unit[12];
    Bound factor[12];
    for (size_t k = 0; k < 12; ++k) {
        unit[k] = {0.505L * Doubles::radix(k)};
        factor[k] = unit[k] * Bound{1.0L * limits.factor};
    }
    const auto check_reduction = [&](const Bound* columns) {
        Bound out[12];
        Doubles::reduce(out, [&](size_t k) { return columns[k]; });
        for (size_t k = 0; k < 12; ++k) {
            prove(out[k].size <= unit[k].size, "a result is more than a unit");
        }
    };
    Bound columns[24];
    Bound most[24];
    const auto keep = [&](size_t k, Bound column) { most[k].size = std::max(most[k].size, column.size); };
    Doubles::product(unit, unit, keep);
    Doubles::square(unit, unit, keep);
    Doubles::square(factor, unit, [](size_t /*k*/, Bound /*column*/) {});
    for (size_t k = 0; k < 24; ++k) {
        const Bound lifted = k < 12 ? unit[k] * Bound{1.0L * limits.lifted} : Bound{};
        (void)(most[k] * Bound{1.0L * limits.passing} + lifted);
        columns[k] = most[k] * Bound{1.0L * limits.columns} + lifted;
    }
    check_reduction(columns);

    const bn::Number largest = {{UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX}};
    const bn::Number* const numbers = &largest;
    Doubles::enter(columns, &numbers);
    check_reduction(columns);
}

TEST_CASE("twelve doubles are exact within their limits", "[pairing-bounds]") {
    CHECK_NOTHROW(prove_doubles(Doubles::limits));
    for (size_t Limits::*const limit : {&Limits::passing, &Limits::columns}) {
        Limits more = Doubles::limits;
        more.*limit *= 2;
        CHECK_THROWS_AS(prove_doubles(more), std::range_error);
    }
}

/// Montgomery's form on the limbs that are worst for it, against GMP.
template <class A>
class Extremes {
public:
    explicit Extremes(Curve curve) : arithmetic_(bn::parameters(curve)) {
        mpz_import(p_.get_mpz_t(), 4, -1, 8, 0, 0, bn::parameters(curve).p.word);
    }

    /// The sum of `count` products of so many units by one, or by as many, with the same signs throughout.
    void check(size_t units, size_t other_units, size_t count, bool is_square) {
        Limbs a = extreme(units);
        Limbs b = is_square ? a : extreme(other_units);
        const Limbs lifted = extreme(A::limits.lifted);
        const int64_t times = (rng_.below(2) == 0 ? 1 : -1) * static_cast<int64_t>(count);
        const Integer r = arith::power_of_two(A::radix * A::limbs);
        const Integer wanted = value(a) * value(b) * times + value(lifted) * r;
        if constexpr (!A::has_signed_factors) {
            arithmetic_.prepare(a.data());
            arithmetic_.prepare(b.data());
        }
        typename A::Column columns[A::columns];
        const auto keep = [&](size_t k, typename A::Column column) { columns[k] = column; };
        is_square ? A::square(a.data(), b.data(), keep) : A::product(a.data(), b.data(), keep);
        typename A::Column carry = 0;
        for (size_t k = 0; k < A::columns; ++k) {
            if constexpr (A::is_tight) {
                if (units * other_units * count > A::limits.columns) {
                    const auto next = A::split(columns[k]);
                    columns[k] += std::exchange(carry, next);
                }
            }
            columns[k] = columns[k] * times + (k < A::limbs ? 0 : static_cast<int64_t>(lifted[k - A::limbs]));
        }
        check_reduction(columns, wanted);
    }

    /// For IFMA: columns of as many halves of products as there can be, all of them full.
    void check_full_columns(size_t count) {
        const int64_t sign = rng_.below(2) == 0 ? 1 : -1;
        uint64_t columns[A::columns];
        Integer wanted = 0;
        for (size_t k = A::columns; k-- > 0;) {
            const size_t halves = 2 * std::min(k, A::columns - 1 - k) + 1;
            const Integer size =
                Integer(pow2(A::radix) - 1 - rng_.below(9)) * (halves * count + A::limits.lifted);
            wanted = (wanted << A::radix) + size * sign;
            columns[k] = size.get_ui() * sign;
        }
        check_reduction(columns, wanted);
    }

private:
    using Limbs = std::array<uint64_t, A::limbs>;
    static constexpr uint64_t lowest = A::has_signed_factors ? 0 - pow2(A::radix - 1) : 0;

    void check_reduction(const typename A::Column* columns, const Integer& wanted) {
        const Integer r = arith::power_of_two(A::radix * A::limbs);
        Limbs out;
        arithmetic_.reduce(out.data(), [&](size_t k) { return columns[k]; });
        REQUIRE((value(out) * r - wanted) % p_ == 0);
        REQUIRE(10 * abs(value(out)) < 11 * p_);
        for (size_t j = 0; j + 1 < A::limbs; ++j) {
            REQUIRE(out[j] - lowest < pow2(A::radix));
        }
    }

    static Integer value(const Limbs& a) {
        Integer sum = 0;
        for (size_t j = A::limbs; j-- > 0;) {
            sum = (sum << A::radix) + static_cast<int64_t>(a[j]);
        }
        return sum;
    }

    /// Each limb is at one end of its range, and often all are at the same.
    Limbs extreme(size_t units) {
        const uint64_t ends = std::array<uint64_t, 3>{0, UINT64_MAX, rng_()}[rng_.below(3)];
        const uint64_t top = Integer(11 * p_ / 10 >> A::radix * (A::limbs - 1)).get_ui() - 1;
        Limbs a;
        for (size_t j = 0; j < A::limbs; ++j) {
            a[j] = units * (lowest + (ends >> j & 1) * (pow2(A::radix) - 1));
        }
        a.back() = units * (rng_.below(2) == 0 ? top : 0 - top);
        return a;
    }

    A arithmetic_;
    Integer p_;
    Rng rng_{5};
};

template <class A>
void check_extremes() {
    constexpr Limits limits = A::limits;
    for (const Curve curve : {Curve::bn256, Curve::alt_bn128}) {
        CAPTURE(A::radix, curve);
        Extremes<A> extremes(curve);
        for (size_t trial = 0; trial < 200; ++trial) {
            extremes.check(limits.factor, 1, 1, false);
            extremes.check(3, 3, 1, true);
            extremes.check(1, 1, std::min(limits.columns, limits.worth), trial % 2 == 0);
            extremes.check(1, 1, limits.worth, trial % 2 == 0);
            if constexpr (limits.products != Limits::none) {
                extremes.check(limits.factor, limits.factor, limits.products, trial % 2 == 0);
                extremes.check_full_columns(limits.products);
            }
        }
    }
}

TEST_CASE("limbs in Montgomery's form are exact at their limits", "[pairing-bounds]") {
    check_extremes<Limbs29>();
    check_extremes<Limbs52>();
    check_extremes<Limbs56>();
}

}  // namespace
}  // namespace lanewise::test::pairing_bounds_test
