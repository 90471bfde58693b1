// The group, the walk, and every kernel against its plain twin.
#include "analysis/dlp/plant.hpp"
#include "analysis/rho/chapter.hpp"
#include "analysis/rho/hunt.hpp"
#include "analysis/rho/measure.hpp"
#include "base/dispatch.hpp"
#include "lanewise/ecdlp.hpp"
#include "support/walks.hpp"

namespace lanewise::test::rho_test {
namespace {

using namespace rho;
using arith::power_of_two;

/// The genus and the automorphisms.
constexpr std::pair<size_t, size_t> families[] = {{1, 2}, {1, 4}, {1, 6}, {2, 2}, {2, 8}, {2, 10}};

void check_kernel(const Kernel& kernel, const Search& search, const Wishes& wishes = {}) {
    const Campaign campaign(search, short_trails(search, wishes));
    check_herd(Course(campaign, kernel));
}

/// Steps to coordinates at the ends of the field, which no random walk reaches. A chord's third point does
/// not depend on the curve, so these need not be on it.
void check_extremes(const Kernel& kernel, const Integer& p) {
    const Search search = interval_over(p, 1);
    const Campaign campaign(search, short_trails(search));
    const Course course(campaign, kernel);
    const Element back = search.group.negate(campaign.rows()[0].element);
    const std::array<Integer, 6> ends = {0, 1, p >> 128, p - (p >> 64) - 3, p - 2, p - 1};
    for (const Integer& x : ends) {
        LaneEngine engine(course, walk_multiple);
        const auto sum_in = [&](size_t slot) { return search.group.point(x, ends[slot % ends.size()]); };
        for (size_t slot = 0; slot < walk_multiple; ++slot) {
            engine.put(slot, walker_at(campaign, search.group.add(sum_in(slot), back), {}));
        }
        std::vector<Arrival> arrivals;
        REQUIRE(engine.run(arrivals).rounds == 1);
        for (size_t slot = 0; slot < walk_multiple; ++slot) {
            std::vector<uint64_t> walker(walker_words(campaign));
            engine.get(slot, walker);
            walker[0] = walker[1] = 0;
            REQUIRE(walker == walker_at(campaign, sum_in(slot), {}));
        }
    }
}

/// The largest field leaves lazy sums the least room, and a small one leaves limbs empty.
void check_kernels(const WalkKernels& kernels) {
    for (const Kernel& kernel : std::span(kernels.first, kernels.count)) {
        CAPTURE(kernel.genus, kernel.bits, kernel.folded);
        if (kernel.genus == 1) {
            check_extremes(kernel, prime_below(power_of_two(kernel.folded ? 256 : lesser(kernel.bits, 576))));
        }
        if (kernel.folded) {
            check_kernel(kernel, interval_over(prime_below(power_of_two(256)), 1));
            check_kernel(kernel, interval_over(prime_below(power_of_two(256) - pow2(33) + 9999), 1));
            continue;
        }
        const size_t bits = lesser(kernel.bits, 576);
        check_kernel(kernel, interval_over(prime_below(power_of_two(bits)), kernel.genus));
        check_kernel(kernel, interval_over(prime_below(power_of_two(bits - 1) + 9999), kernel.genus));
        for (const size_t m : {4 * kernel.genus, 4 * kernel.genus + 2}) {
            check_kernel(kernel, plant(kernel.genus, m, lesser(kernel.genus * bits - 2, 160)).search);
            check_kernel(kernel, plant(kernel.genus, m, 30).search, {.cycles = Cycles::escape});
        }
    }
}

}  // namespace

TEST_CASE("the short formulas agree with Cantor's algorithm", "[rho]") {
    for (const size_t genus : {1U, 2U}) {
        for (const int p : {13, 101, 1000003}) {  // In small fields every special case comes up.
            const dlp::Group group = interval_over(p, genus).group;
            dlp::Draws draws(0);
            for (size_t i = 0; i < 300; ++i) {
                const Element a = dlp::random_generator(group, 1, draws);
                const Element b = dlp::random_generator(group, 1, draws);
                REQUIRE(group.add(a, b) == group.compose(a, b));
                REQUIRE(group.add(a, a) == group.compose(a, a));
                REQUIRE(group.add(group.add(a, b), group.negate(b)) == a);
            }
        }
    }
}

TEST_CASE("every kernel emits the twin's points", "[rho]") {
    on_each_backend([] { check_kernels(dispatch<WalkKernels>()); });
    check_kernels(WalkKernels::wide);
}

TEST_CASE("the chapter's curves walk as the twin does", "[rho][emulated]") {
    for (const chapter::Curve& curve : chapter::curves()) {
        CAPTURE(curve.name);
        for (const Search& search : {curve.full, curve.small}) {
            REQUIRE(search.group.multiply(search.size, search.base).is_zero());
            const Campaign campaign(search, short_trails(search));
            CHECK(campaign.plan().automorphisms == curve.automorphisms);
            on_each_backend([&] { check_herd(Course(campaign)); });
        }
    }
}

TEST_CASE("all images of a point walk together", "[rho]") {
    for (const auto& [genus, m] : families) {
        const Search search = plant(genus, m, 40).search;
        const Campaign campaign(search, short_trails(search));
        const dlp::Rotation rotation = dlp::find_rotation(search);
        REQUIRE(2 * rotation.rotations == m);
        const auto end_from = [&](const Element& element) {
            Position position = campaign.position_at({element}).value();
            for (size_t i = 0; i < 20; ++i) {
                REQUIRE(campaign.advance(position));
            }
            return fingerprint_of(position.heading.key, position.heading.mark);
        };
        Element image = search.target;
        for (size_t i = 0; i < rotation.rotations; ++i, image = rotation.apply(image, search.group)) {
            CHECK(end_from(image) == end_from(search.target));
            CHECK(end_from(search.group.negate(image)) == end_from(search.target));
        }
        CHECK(end_from(search.base) != end_from(search.target));
    }
}

TEST_CASE("a saved herd goes on as it would have", "[rho]") {
    const Search search = plant(1, 6, 50).search;
    const Campaign campaign(search, short_trails(search, {.mark_bits = 6}));
    const Course course(campaign);
    const Pace pace = {1, 64, UINT64_MAX, 2000};
    Herd first(course, pace, 0);
    Harvest harvest;
    first.run(harvest);
    std::vector<uint64_t> saved;
    first.save(saved);

    // Half as many slots must lose none of them.
    Herd second(course, {1, 32, UINT64_MAX, 40'000}, pow2(40), saved);
    second.run(harvest = {});
    size_t resumed = 0;
    for (const Record& record : harvest.records) {
        REQUIRE(campaign.record_of(record.seed) == record);
        resumed += record.seed < pow2(40) ? 1U : 0U;
    }
    CHECK(resumed == 64);

    for (const size_t word : {size_t{2}, size_t{3}, size_t{4}}) {
        std::vector<uint64_t> spoilt = saved;
        spoilt[word] = UINT64_MAX;
        CHECK(mentions(error_of([&] { check_saved_walks(campaign, spoilt); }), "malformed"));
    }
}

TEST_CASE("a hunt finds what was planted, with any settings", "[rho]") {
    const Wishes settings[] = {{},
                               {.automorphisms = 1},
                               {.automorphisms = 2, .index_bits = min_index_bits},
                               {.index_bits = min_index_bits, .cycles = Cycles::escape},
                               {.mark_bits = 0, .memory = pow2(18)},
                               {.mark_bits = max_mark_bits, .walks = 100}};
    for (uint64_t seed = 0; const auto& [genus, m] : families) {
        for (const Wishes& wishes : settings) {
            CAPTURE(genus, m, ++seed);
            const auto [search, k] = plant(genus, m, 24 + seed % 10, seed);
            CHECK(Hunt{.wishes = wishes, .workers = {{.herds = 2}}}(search) == k);
        }
    }
}

TEST_CASE("kangaroos miss no logarithm, whatever their seed and its residue", "[rho]") {
    Search search = interval_over(prime_below(pow2(50)), 1);
    for (uint64_t seed = 0; seed < 400; ++seed) {
        // At the ends, no two wild ones can meet.
        const Integer k =
            seed % 4 < 2 ? Integer(1 + seed / 4 + seed % 2) : search.size - 1 - seed / 4 - seed % 2;
        search.target = search.group.multiply(k, search.base);
        const Wishes wishes = {.seed = seed, .index_bits = min_index_bits, .mark_bits = seed % 5};
        CAPTURE(seed);
        REQUIRE(Hunt{.wishes = wishes}(search) == k);
    }
}

TEST_CASE("kangaroos miss no logarithm when only the short trails have ended", "[rho]") {
    Search search = interval_over(prime_below(pow2(50)), 1);
    search.size = pow2(32);
    for (uint64_t seed = 0; seed < 4; ++seed) {
        const Integer k = 999'999'937 * (seed + 1);
        search.target = search.group.multiply(k, search.base);
        REQUIRE(Hunt{.wishes = {.seed = seed, .mark_bits = 9, .walks = 32768}}(search) == k);
    }
}

TEST_CASE("the jumps of kangaroos share no factor", "[rho]") {
    const Search search = interval_over(prime_below(pow2(50)), 1);
    for (uint64_t seed = 0; seed < 40; ++seed) {
        const Campaign campaign(search, short_trails(search, {.seed = seed}));
        REQUIRE(gcd(campaign.rows()[0].a, campaign.rows()[1].a) == 1);
    }
}

TEST_CASE("the mean number of steps is that of the theory", "[rho]") {
    // 150 solves leave a standard error of 4%, and a lost factor of two in m would add 41%.
    for (const auto& [genus, m] : families) {
        const Search search = plant(genus, m, 28).search;
        Plan plan = make_plan(search, {}, Force{});
        const Pace pace = make_pace(search, plan, {}, {});
        double steps = 0;
        for (; plan.seed < 150; ++plan.seed) {
            steps += static_cast<double>(sample_solve(search, plan, pace).fruitful) / 150;
        }
        const double ratio =
            steps / std::sqrt(std::numbers::pi * search.size.get_d() / static_cast<double>(2 * m));
        CAPTURE(genus, m, ratio);
        CHECK((ratio > 0.88 && ratio < 1.17));
    }
}

TEST_CASE("the formulas give the expected steps of tables 4.2 and 4.3", "[rho]") {
    const std::tuple<double, unsigned, double, double> rows[] = {{2.76742e13, 2, 6702814, 4668485},
                                                                 {106004118251293, 6, 13114481, 5274669},
                                                                 {3.13831e13, 2, 7137587, 4971221},
                                                                 {18555354662591, 10, 5489249, 1712170}};
    for (const auto& [order, m, plain, full] : rows) {
        CHECK(std::abs(chapter::steps(order, 1, 32, 32, 8) - plain) < 8);
        CHECK(std::abs(chapter::steps(order, m, 1024, 32, 8) - full) < 8);
    }
}

TEST_CASE("the public API finds logarithms", "[rho][smoke]") {
    ecdlp::Problem problem = {
        "5", {"1", "1", "0", "1"}, ecdlp::point("0", "1", "5"), ecdlp::point("4", "2", "5"), "0x9"};
    CHECK(ecdlp::solve(problem) == "2");
    problem.interval = {"3", "10"};
    CHECK(ecdlp::solve(problem) == std::nullopt);
    problem.order = "nine";
    CHECK(mentions(error_of([&] { (void)ecdlp::solve(problem); }), "no number"));
    CHECK(ecdlp::point("2", "0", "5").v.empty());

    const auto [search, k] = plant(2, 10, 34);
    const auto texts = [](const arith::Polynomial& f) {
        std::vector<ecdlp::Number> all;
        std::ranges::transform(f, std::back_inserter(all), arith::to_hex);
        return all;
    };
    problem = {search.group.p.get_str(),
               texts(search.group.f),
               {texts(search.base.u), texts(search.base.v)},
               {texts(search.target.u), texts(search.target.v)},
               search.size.get_str()};
    CHECK(ecdlp::solve(problem, 2) == k.get_str());
}

}  // namespace lanewise::test::rho_test
