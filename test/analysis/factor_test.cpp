#include "analysis/factor/chains.hpp"
#include "analysis/factor/complete.hpp"
#include "analysis/factor/make_kernels.hpp"
#include "analysis/factor/programs.hpp"
#include "analysis/factor/trial_division.hpp"
#include "arith/lanes.hpp"
#include "arith/primality.hpp"
#include "arith/small_primes.hpp"
#include "support/attempts.hpp"

namespace lanewise::test::factor_test {
namespace {

using namespace arith;
using namespace factor;

/// With no sizes, a queue gives everything to GMP.
struct NoDevice : Device {
    [[nodiscard]] std::span<const Size> sizes() const override { return {}; }
    [[nodiscard]] size_t appetite() const override { return 1; }
    void run(std::span<Batch> /*batches*/) override {}
};

/// What IFMA does in one lane.
struct SplitMultiplier {
    using Word = uint64_t;
    using Sum = uint64_t;
    static constexpr size_t radix = 52;
    static constexpr bool splits = true;

    static void add_product(Sum& low, Sum& high, Word a, Word b) {
        low += low_product(a, b);
        high += static_cast<uint64_t>(uint128_t{a % pow2(radix)} * (b % pow2(radix)) >> radix);
    }
    static Word low_product(Word a, Word b) { return a * b % pow2(radix); }
    static Word least(Word a, Word b) { return std::min(a, b); }
};

/// Whether the bounds promise to find a prime where the element has this order.
bool is_within(const Bounds& bounds, uint64_t order) {
    order /= std::gcd(order, pow2(scalar_twos(bounds.b1)));
    for (const uint32_t prime : scalar_primes(bounds.b1)) {
        order /= order % prime == 0 ? prime : 1;
    }
    return order == 1 || (order > bounds.b1 && order <= bounds.b2 && is_probable_prime(order));
}

/// By Legendre symbols, on the Montgomery curve that is equivalent to the one through this point. 0 if it is
/// singular.
uint64_t count_points(const CurvePoint& point, uint64_t p) {
    const auto& [x, y, z] = point;
    const Integer below = x * x * y * y % p;
    const Integer above = (y * y - x * x - z * z) * z * z % p;
    if (below * above * (below + above) % p == 0) {
        return 0;
    }
    // With d = above / below, it is v^2 = u (u^2 + 2 (d - 1) u + (d + 1)^2).
    const uint64_t linear = mod(2 * (above - below) * below, p).get_ui();
    const uint64_t constant = mod(power((above + below) * below, 2), p).get_ui();
    std::vector<uint8_t> roots(p);
    for (uint64_t v = 0; v < p; ++v) {
        ++roots[v * v % p];
    }
    uint64_t count = 1;
    for (uint64_t u = 0; u < p; ++u) {
        count += roots[((u + linear) * u + constant) % p * u % p];
    }
    return count;
}

std::vector<Integer> times(const Integer& factor, std::vector<Integer> numbers) {
    std::ranges::for_each(numbers, [&](Integer& n) { n *= factor; });
    return numbers;
}

std::vector<Integer> random_primes(Rng& rng, size_t count, size_t bits) {
    std::vector<Integer> primes(count);
    std::ranges::generate(primes, [&] { return random_prime(rng, bits); });
    return primes;
}

}  // namespace

TEST_CASE("every back end's attempts agree with GMP's", "[factor][emulated]") {
    on_each_backend([] {
        CpuDevice device;
        NoDevice gmp;
        check_against(device, gmp);
    });
}

TEST_CASE("limbs of 52 bits agree with the portable back end on any CPU", "[factor]") {
    static constexpr FactorKernels kernels =
        make_factor_kernels<PortableLanes, WordRing<SplitMultiplier>,
                            LazyRing<Interleaved<SplitMultiplier, 2>, 2>, LazyRing<SplitMultiplier, 5>>();
    CpuDevice device(kernels);
    CpuDevice portable(FactorKernels::portable);
    check_against(device, portable);
}

TEST_CASE("a device that gives wrong results is refused", "[factor]") {
    struct Faulty : CpuDevice {
        void run(std::span<Batch> batches) override {
            CpuDevice::run(batches);
            batches[0].tiles[sizes()[batches[0].size].words * tile_lanes] ^= 2;
        }
    } faulty;
    CpuDevice sound;
    check_device(sound);
    CHECK(mentions(error_of([&] { check_device(faulty); }), "wrong results"));
    Integer n = 35;
    CHECK(mentions(error_of([&] { divide_out(n, 3); }), "wrong divisor"));
}

TEST_CASE("each chain multiplies by its whole scalar", "[factor]") {
    for (Level level = level_of(Method::ecm, 0); levels[level].b1 < 10'000; ++level) {
        const Program& program = program_of(level);
        Integer base = 1;
        Integer multiple = 1;
        for (size_t i = program.first_stage.begin; i < program.first_stage.end; ++i) {
            const unsigned link = program.code[i];
            multiple *= power(-2, link >> Link::doublings_shift);
            multiple += (link & Link::subtracts) != 0 ? -base : base;
            base = (link & Link::ends_block) != 0 ? multiple : base;
        }
        const std::vector<uint32_t> primes = scalar_primes(levels[level].b1);
        CHECK((abs(base) ==
               std::accumulate(primes.begin(), primes.end(), Integer(1), std::multiplies<Integer>())));
    }
}

TEST_CASE("ECM finds each prime where the curve's order is within its bounds", "[factor]") {
    Rng rng(1);
    const std::vector<Integer> primes = random_primes(rng, 120, 17);
    const std::vector<Integer> numbers = times(random_prime(rng, 70), primes);
    constexpr uint32_t curves = 60;
    std::vector<uint64_t> orders;
    for (uint32_t i = 0; i < primes.size(); ++i) {
        CurvePoint room;
        orders.push_back(count_points(curve_point(i % curves, numbers[i], room), primes[i].get_ui()));
        CHECK(orders[i] % (i % curves < 5 ? 16 : 12) == 0);
    }
    CpuDevice device;
    for (Level level = level_of(Method::ecm, 0); levels[level].b1 < 2000; ++level) {
        const std::vector<Integer> results = attempt_all(device, numbers, level, curves);
        size_t promised = 0;
        for (size_t i = 0; i < primes.size(); ++i) {
            if (orders[i] != 0 && is_within(levels[level], orders[i])) {
                CAPTURE(level, i, orders[i]);
                CHECK((results[i] == primes[i]));
                ++promised;
            }
        }
        CHECK(promised > 20);
    }
}

TEST_CASE("p - 1 reaches every prime of its second stage", "[factor]") {
    Rng rng(2);
    CpuDevice device;
    for (Level level = level_of(Method::p_minus_one, 0); levels[level].method == Method::p_minus_one;
         ++level) {
        const Bounds bounds = levels[level];
        const std::vector<uint32_t> large = primes_between(bounds.b1 - 30, bounds.b2 + 1);
        const size_t stride = bounds.b2 < 10'000 ? 1 : large.size() / 7;
        std::vector<Integer> primes;
        for (size_t i = (large.size() - 1) % stride; i < large.size(); i += stride) {
            uint64_t order = large[i];
            while (!is_within(bounds, order) || !is_probable_prime(order + 1)) {
                order += large[i];
            }
            primes.emplace_back(order + 1);
        }
        CAPTURE(level);
        CHECK((attempt_all(device, times(Integer("1208925819614629174708367"), primes), level, 1) == primes));
    }
}

TEST_CASE("the model of what an attempt finds is close, and not hopeful", "[factor]") {
    Rng rng(3);
    CpuDevice device;
    const Integer other = random_prime(rng, 60);
    for (const auto& [method, b1, bits] : {std::tuple(Method::ecm, 23U, 20U),
                                           {Method::ecm, 103, 26},
                                           {Method::ecm, 256, 32},
                                           {Method::p_minus_one, 500, 26}}) {
        constexpr size_t count = 3000;
        const Level level = level_of(method, b1);
        const std::vector<Integer> results =
            attempt_all(device, times(other, random_primes(rng, count, bits)), level, 9);
        const double rate = 1 - static_cast<double>(std::ranges::count(results, 1)) / count;
        CAPTURE(b1, bits);
        CHECK(rate > 0.92 * chance_of(level, bits - 0.5));
        CHECK(rate < 1.3 * chance_of(level, bits - 0.5));
    }
}

TEST_CASE("trial division finds every small prime, at every length", "[factor][smoke]") {
    const std::vector<uint32_t> small = primes_between(2, trial_limit);
    on_each_backend([&] {
        Rng rng(4);
        std::vector<Integer> rests;
        for (const size_t bits : {15U, 28U, 50U, 64U, 65U, 130U, 400U, 480U, 600U}) {
            rests.push_back(bits == 15 ? Integer(trial_limit) : random_prime(rng, bits));
        }
        for (const uint32_t prime : small) {
            std::vector<uint64_t> expected(1 + rng.below(3), prime);
            expected.push_back(small[rng.below(small.size())]);
            std::ranges::sort(expected);
            const Integer& rest = rests[rng.below(rests.size())];
            Integer n = std::accumulate(expected.begin(), expected.end(), rest, std::multiplies<Integer>());
            std::vector<uint64_t> found;
            divide_by_small_primes(n, found);
            REQUIRE(found == expected);
            REQUIRE((n == rest));
        }
    });
}

TEST_CASE("products of known primes are factored completely", "[factor]") {
    Rng rng(5);
    std::vector<std::vector<Integer>> known(400);
    size_t reports = 0;
    CpuDevice device;
    Completer completer(device, [&](const Completer::Factors& factors) {
        std::vector<Integer> primes(factors.small.begin(), factors.small.end());
        primes.insert(primes.end(), factors.large.begin(), factors.large.end());
        CHECK((primes == known[factors.label]));
        ++reports;
    });
    for (size_t i = 0; i < known.size(); ++i) {
        for (size_t count = rng.below(6); count > 0; --count) {
            known[i].insert(known[i].end(), rng.below(8) == 0 ? 2 + rng.below(3) : 1,
                            random_prime(rng, 2 + rng.below(30)));
        }
        if (i % 4 == 0) {
            known[i].insert(known[i].end(), 1 + rng.below(2),
                            random_prime(rng, i == 0 ? 600 : 33 + rng.below(100)));
        }
        std::ranges::sort(known[i]);
        completer.add(
            i, std::accumulate(known[i].begin(), known[i].end(), Integer(1), std::multiplies<Integer>()));
    }
    while (completer.advance()) {
    }
    CHECK(reports == known.size());
}

}  // namespace lanewise::test::factor_test
