// The kernels' own templates, run on intervals. No branch depends on a value, so one run covers every input.
#include "crypto/curve25519/carried_field.hpp"
#include "crypto/curve25519/fused_field.hpp"
#include "crypto/curve25519/make_kernels.hpp"
#include "crypto/curve25519/rounded_field.hpp"
#include "support/intervals.hpp"
#include "support/testing.hpp"

namespace lanewise::curve25519::limb_bounds_test {
namespace {

using test::IntervalWords;

template <size_t Lanes>
using TenLimbs = CarriedField<IntervalWords<Lanes, 32>, 10>;
template <size_t Lanes>
using Fused = FusedField<IntervalWords<Lanes, 52>>;
template <size_t Lanes>
using Rounded = RoundedField<IntervalWords<Lanes, 32>>;
using FiveLimbs = CarriedField<IntervalWords<1, 64>, 5>;

/// Widens all the words of `all` to take in those of `more`. Returns whether any has grown.
template <class F, class Object>
bool widen(Object& all, const Object& more) {
    using Words = std::array<typename F::Word, sizeof(Object) / sizeof(typename F::Word)>;
    const auto before = std::bit_cast<Words>(all);
    Words after;
    std::ranges::transform(before, std::bit_cast<Words>(more), after.begin(), std::mem_fn(&F::Word::hull));
    all = std::bit_cast<Object>(after);
    return after != before;
}

/// A sum takes its steps in any order. So the bounds grow until no step leads out of them.
template <class F, class G>
void close_group() {
    Quad quad = {};
    typename G::Point point = G::load(quad);
    typename G::Addend addend = G::load_addend(quad);
    widen<F>(point, G::identity());
    for (size_t round = 0, grown = 1; grown != 0; ++round) {
        test::prove(round < 100, "the bounds do not settle");
        G::store(quad, point);
        grown = widen<F>(addend, G::addend(point)) ? 1 : 0;
        for (size_t step = 0; step < 3; ++step) {
            auto next = point;
            step == 0 ? G::twice(next, true) : G::add_vartime(next, addend, step == 1, true);
            grown += widen<F>(point, next) ? 1 : 0;
        }
    }
}

template <class F>
void run_design() {
    PointBlock points = {};
    NumberBlock numbers = {};
    if constexpr (F::M::lanes == 1) {
        one_ladder<F>(points, numbers, numbers);
        close_group<F, Edwards<F>>();
    } else if constexpr (F::M::lanes == 2) {
        paired_ladder<F>(points, numbers, numbers);
        close_group<F, PairedEdwards<F>>();
    } else {
        four_way_ladder<F>(points, numbers, numbers);
        close_group<F, FourWayEdwards<F>>();
    }
    base_multiple<F>(points, {});
    raise_two<F>(numbers);
}

/// Lanes do not meet here, so one stands for all.
template <class F>
void run_lanes() {
    constexpr LaneKernels kernels = make_lane_kernels<F>(Backend::portable);
    PointBlock points = {};
    const DigitBlock digits = {};
    const std::array<Term, most_terms> terms = {{{&points, &digits}, {&points, &digits}}};
    kernels.add_multiples(&points, base_comb, comb_rows, &digits, 1);
    kernels.sum_multiples(&points, terms.data(), 1, 64, 1);
    kernels.sum_multiples(&points, terms.data(), 2, 64, 1);
    kernels.add(&points, &points, 1);
    kernels.twice(&points, 5, 1);
    kernels.normalize(&points, block_lanes);
    kernels.to_entries(&points, 1);
    run_design<F>();
}

TEST_CASE("no limb overflows in any kernel", "[bounds]") {
    CHECK_NOTHROW(run_lanes<FiveLimbs>());
    CHECK_NOTHROW(run_lanes<TenLimbs<1>>());
    CHECK_NOTHROW(run_lanes<Fused<1>>());
    CHECK_NOTHROW(run_lanes<Rounded<1>>());
    CHECK_NOTHROW(run_design<TenLimbs<2>>());
    CHECK_NOTHROW(run_design<TenLimbs<4>>());
    CHECK_NOTHROW(run_design<Fused<4>>());
    CHECK_NOTHROW(run_design<Rounded<4>>());
}

std::string fault_of(const std::function<void()>& body) {
    try {
        body();
    } catch (const std::range_error& error) {
        return error.what();
    }
    return "none";
}

struct WithoutTheExtraCarry : TenLimbs<2> {
    static Element long_factor(const Element& a) { return a; }
};

TEST_CASE("the intervals catch a missing carry", "[bounds]") {
    // The overflow of E * I in a doubling, which Sandy2x's section 8.3.1 describes.
    CHECK(fault_of([&] { (close_group<WithoutTheExtraCarry, PairedEdwards<WithoutTheExtraCarry>>()); }) ==
          "a factor is too long for the multiplier");

    const auto sum_of = []<class F>(F /*field*/, size_t terms) {
        const auto one = load_lanes<F>(Quad(), 0);
        auto sum = one;
        while (--terms > 0) {
            sum = F::add(sum, one);
        }
        return sum;
    };
    CHECK(fault_of([&] { Fused<1>::sqr(sum_of(Fused<1>(), 3)); }) ==
          "a factor is too long for the multiplier");
    CHECK(fault_of([&] { Rounded<1>::sqr(sum_of(Rounded<1>(), 4)); }) == "a rounded sum leaves its exponent");
    CHECK(fault_of([&] { FiveLimbs::sqr(sum_of(FiveLimbs(), 16)); }) == "a word overflows");
    CHECK(fault_of([&] { FiveLimbs::negate(sum_of(FiveLimbs(), 2)); }) == "a difference is negative");
}

}  // namespace
}  // namespace lanewise::curve25519::limb_bounds_test
