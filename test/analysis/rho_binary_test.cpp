// Binary fields, their two walks, and every engine against its plain twin.
#include "analysis/rho/binary_kernels.hpp"
#include "analysis/rho/frobenius_engines.hpp"
#include "analysis/rho/hunt.hpp"
#include "analysis/rho/measure.hpp"
#include "base/dispatch.hpp"
#include "lanewise/ecdlp.hpp"
#include "support/walks.hpp"

namespace lanewise::test::rho_binary_test {
namespace {

using namespace rho;
using arith::Bits;
using arith::Gf2m;
using arith::power_of_two;
using arith::sparse_irreducible;

constexpr Arithmetic both[] = {Arithmetic::carryless, Arithmetic::bitsliced};

/// The first from a polynomial on, in steps of two.
Integer irreducible_from(Integer p) {
    for (p |= 1; !Gf2m(p).is_field();) {
        p += 2;
    }
    return p;
}

Integer long_product(const Integer& a, const Integer& b, const Integer& p) {
    Integer product;
    for (size_t i = 0; i < arith::bit_length(b); ++i) {
        product ^= arith::has_bit(b, i) ? Integer(a << i) : 0;
    }
    while (arith::bit_length(product) >= arith::bit_length(p)) {
        product ^= p << (arith::bit_length(product) - arith::bit_length(p));
    }
    return product;
}

/// With those of AVX2 that a CPU with VPCLMULQDQ does not choose.
void with_each_table(const std::function<void(const BinaryKernels&)>& body) {
    on_each_backend([&] {
        body(BinaryKernels::active());
        if (&BinaryKernels::active() != &dispatch<BinaryKernels>()) {
            body(dispatch<BinaryKernels>());
        }
    });
}

Search challenge() {
    const dlp::Instance instance = ecc2k_130();
    return {instance.group, instance.generator, instance.target, instance.order};
}

}  // namespace

TEST_CASE("a binary field multiplies as long division does", "[binary]") {
    dlp::Draws draws(1);
    for (const size_t m : {2U, 7U, 63U, 64U, 65U, 127U, 128U, 163U, 191U}) {
        const Integer p = irreducible_from(power_of_two(m) + draws.below(power_of_two(m - 1)));
        const Gf2m field(p);
        for (size_t i = 0; i < 20; ++i) {
            const Integer a = 1 + draws.below(power_of_two(m) - 1);
            const Integer b = draws.below(power_of_two(m));
            REQUIRE(field.multiply(Bits::of(a), Bits::of(b)).integer() == long_product(a, b, p));
            REQUIRE(long_product(a, field.invert(Bits::of(a)).integer(), p) == 1);
        }
    }
}

TEST_CASE("there are as many irreducible polynomials as Gauss counted", "[binary]") {
    for (size_t m = 2; const int expected : {1, 2, 3, 6, 9, 18, 30, 56, 99, 186, 335}) {
        int count = 0;
        for (uint64_t p = pow2(m); p < pow2(m + 1); ++p) {
            count += Gf2m(p).is_field() ? 1 : 0;
        }
        CHECK(count == expected);
        ++m;
    }
    CHECK(sparse_irreducible(163) == power_of_two(163) + 0b1100'1001);
}

TEST_CASE("squaring rotates a normal basis", "[binary]") {
    dlp::Draws draws(2);
    for (size_t m = 3; m <= Gf2m::max_degree; m += m < 60 ? 2 : 22) {
        const Gf2m field(sparse_irreducible(m));
        const dlp::NormalBasis basis(field);
        const Bits a = Bits::of(draws.below(power_of_two(m) - 1));
        REQUIRE(basis.to_polynomial(basis.to_normal(a)) == a);
        const Integer doubled = 2 * basis.to_normal(a).integer();
        REQUIRE(basis.to_normal(field.square(a)).integer() == doubled % power_of_two(m) + (doubled >> m));
    }
}

TEST_CASE("the adding kernels emit the twin's points in any binary field", "[binary][emulated]") {
    dlp::Draws draws(3);
    for (const size_t m : {29U, 63U, 64U, 65U, 100U, 127U, 128U, 129U, 163U, 191U}) {
        // The third has the longest tail that two folds can take, and the fourth one that they just cannot.
        for (const Integer& tail :
             {Integer(0), draws.below(power_of_two(m - 1)), power_of_two(lesser(m / 2 - 1, 63)),
              power_of_two(lesser(m / 2 + 1, 64))}) {
            CAPTURE(m, tail.get_str(16));
            const Search search = binary_interval_over(irreducible_from(power_of_two(m) + tail));
            const Campaign campaign(search, short_trails(search, {.mark_bits = 0}));
            with_each_table([&](const BinaryKernels& kernels) {
                check_herd({campaign, kernels.adding[m / 64]});
            });
        }
    }
}

TEST_CASE("the engines of the Frobenius walk emit the twin's points", "[binary][emulated]") {
    for (const Search& search : {plant_koblitz(41).search, plant_koblitz(59).search, plant_koblitz(67).search,
                                 plant_koblitz(127).search, challenge(), plant_koblitz(163).search}) {
        const Campaign campaign(search, short_trails(search));
        CAPTURE(search.group.degree());
        REQUIRE(campaign.plan().automorphisms == 2 * search.group.degree());
        with_each_table([&](const BinaryKernels& kernels) {
            const Course course(campaign, kernels.frobenius[search.group.degree() / 64], kernels.layout);
            check_herd(Course(campaign), [&](const Campaign&, size_t slots) {
                return std::make_unique<LaneEngine>(course, slots);
            });
        });
        if (has_circuits(search.group)) {
            on_each_backend([&] { check_herd(Course(campaign), cpu_engines(Arithmetic::bitsliced)); });
        }
    }
}

TEST_CASE("many packs of slices share an inversion", "[binary][slices]") {
    for (const Search& search : {plant_koblitz(41).search, challenge()}) {
        const Campaign campaign(search, short_trails(search, {.mark_bits = 7}));
        on_each_backend([&] {
            Harvest harvest;
            Herd(Course(campaign), {1, 1056, UINT64_MAX, 4000}, 0, {}, cpu_engines(Arithmetic::bitsliced))
                .run(harvest);
            CHECK(harvest.records.size() > 9);
            for (const Record& record : harvest.records) {
                REQUIRE(campaign.record_of(record.seed) == record);
            }
        });
    }
}

TEST_CASE("a walk that cannot step spoils no other", "[binary]") {
    const Search search = challenge();
    const Campaign campaign(search, make_plan(search, {}, std::nullopt));
    for (const Arithmetic arithmetic : both) {
        const std::unique_ptr<Engine> engine = make_frobenius_engine(campaign, 1024, arithmetic);
        for (size_t slot = 0; slot < 1024; ++slot) {
            engine->put(slot, walker_at(campaign, slot == 777 ? search.group.point(1, 0) : search.base, {}));
        }
        std::vector<Arrival> arrivals;
        CHECK(engine->run(arrivals).rounds == 0);
        REQUIRE(arrivals.size() == 1);
        CHECK((arrivals[0].slot == 777 && arrivals[0].mark == Arrival::stuck));
    }
}

TEST_CASE("a hunt finds what was planted on a Koblitz curve", "[binary]") {
    for (uint64_t seed = 0; const size_t m : {29U, 37U, 41U, 47U}) {
        for (const Wishes& wishes : {Wishes{}, Wishes{.cutoff = 1}, Wishes{.cutoff = 99},
                                     Wishes{.automorphisms = 2}, Wishes{.automorphisms = 1}}) {
            CAPTURE(m, ++seed);
            const auto [search, k] = plant_koblitz(m, seed);
            if (search.size > dlp::widest_table) {
                CHECK(Hunt{.wishes = wishes, .workers = {{.herds = 2}}}(search) == k);
            }
        }
    }
    const auto [search, k] = plant_koblitz(41);
    CHECK(Hunt{.workers = {.force = {}, .maker = cpu_engines(Arithmetic::bitsliced)}}(search) == k);
}

TEST_CASE("the Frobenius walk takes the steps of the theory", "[binary]") {
    const Search search = plant_koblitz(41).search;
    Plan plan = make_plan(search, {}, Force{});
    const Pace pace = make_pace(search, plan, {}, {});
    double steps = 0;
    for (; plan.seed < 100; ++plan.seed) {
        steps += static_cast<double>(sample_solve(search, plan, pace).fruitful) / 100;
    }
    CHECK(std::abs(steps / (1.10 * std::sqrt(std::numbers::pi * search.size.get_d() / (4 * 41))) - 1) < 0.16);
}

TEST_CASE("ECC2K-130 has the cost that the chapter gives", "[binary]") {
    const Search search = challenge();
    const Plan plan = make_plan(search, {}, std::nullopt);
    CHECK(plan.cutoff == 34);
    CHECK(std::abs(std::log2(plan.trail_steps()) - 25.27) < 0.005);
    CHECK(std::abs(1 / std::sqrt(1 - plan.weights().chance_of_one_step()) - 1.069993) < 1e-6);
    CHECK(std::abs(std::log2(expected_steps(search, plan)) - 60.91) < 0.005);
}

TEST_CASE("the public API takes binary curves", "[binary]") {
    const auto [search, k] = plant_koblitz(37);
    const auto point = [](const Element& e) {
        return ecdlp::binary_point(e.u[0].get_str(), e.v_at(0).get_str());
    };
    ecdlp::Problem problem = {search.group.p.get_str(),
                              {"1", "0", search.group.f[2].get_str(), "1"},
                              point(search.base),
                              point(search.target),
                              search.size.get_str(),
                              {},
                              true};
    CHECK(ecdlp::solve(problem) == k.get_str());
    problem.p = "0x2000000001";
    CHECK(mentions(error_of([&] { (void)ecdlp::solve(problem); }), "reducible"));
}

TEST_CASE("the field of ECC2K-130 has the published products and weights", "[vectors]") {
    const Json file = vectors("ecdlp/ecc2k130-walk.json");
    const Gf2m field(challenge().group.p);
    const dlp::NormalBasis basis(field);
    CHECK(basis.to_normal(Bits::of(number(file, "beta"))).weight() == 1);
    for (const Json& row : file["field"]) {
        const Bits a = Bits::of(number(row, "a"));
        CHECK(field.multiply(a, Bits::of(number(row, "b"))).integer() == number(row, "a_times_b"));
        CHECK(field.invert(a).integer() == number(row, "a_inverse"));
        CHECK(basis.to_normal(a).weight() == row["a_weight"]);
    }
}

TEST_CASE("both engines take the published walks of ECC2K-130", "[vectors]") {
    for (const Arithmetic arithmetic : both) {
        on_each_backend([&] { check_challenge_walks(cpu_engines(arithmetic)); });
    }
}

}  // namespace lanewise::test::rho_binary_test
