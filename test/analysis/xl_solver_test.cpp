// Whole systems, against trying every point.
#include "analysis/xl/exhaustive.hpp"
#include "analysis/xl/solver.hpp"
#include "analysis/xl/text.hpp"
#include "lanewise/mq.hpp"
#include "support/mq.hpp"

namespace lanewise::test::xl_solver_test {
namespace {

using namespace xl;

std::vector<Point> by_trial(const System& system) {
    std::vector<Point> found;
    Point x(system.variables);
    for (size_t i = 1; i != 0;) {
        if (vanishes(system, x)) {
            found.push_back(x);
        }
        for (i = x.size();
             i != 0 && (x[i - 1] = static_cast<uint8_t>((x[i - 1] + 1U) % system.field->order)) == 0;) {
            --i;
        }
    }
    return found;
}

Outcome solved(const System& system, Wishes wishes, Controls controls = {}, Checkpoint checkpoint = {}) {
    const Reduced reduced(system);
    controls.most_solutions = wishes.wants_all ? SIZE_MAX : 1;
    const std::optional<Plan> plan =
        make_plan(*system.field, reduced.system.variables, reduced.system.equations(), wishes);
    REQUIRE(plan);
    return solve(system, wishes, *plan, controls, std::move(checkpoint));
}

/// Sparse or dense, often with a solution, and at times without constants or without its first variable.
System odd_system(Rng& rng, size_t order, size_t variables) {
    Random random(rng());
    const Field& field = field_of(order);
    const Point point = random_point(field, variables, random);
    System system = planted_system(field, 1 + rng.below(3 * variables), point, random);
    const size_t sparseness = 1 + rng.below(3) * rng.below(2 * variables);
    const size_t kind = rng.below(6);
    for (size_t e = 0; e < system.equations(); ++e) {
        uint8_t* const terms = system.polynomials[e];
        for (size_t j = 0; j <= variables; ++j) {
            for (size_t i = 0; i <= j; ++i) {
                const bool is_dropped =
                    rng.below(sparseness) != 0 || (kind == 0 && j == variables) || (kind == 1 && i == 0);
                terms[term_index(i, j)] = is_dropped ? 0 : terms[term_index(i, j)];
            }
        }
        uint8_t& constant = terms[term_count(variables) - 1];
        constant =
            kind == 1 || kind == 2 ? field.plus(constant, field.negative(system.value(e, point))) : constant;
    }
    return system;
}

TEST_CASE("every method finds just the solutions of odd systems", "[xl]") {
    Rng rng(1);
    size_t counts[3] = {};
    for (const auto& [order, variables] :
         {std::pair(2, 5), {2, 10}, {16, 2}, {16, 3}, {31, 1}, {31, 3}, {256, 1}, {256, 2}}) {
        for (size_t trial = 0; trial < (order > 30 ? 10 : 40); ++trial) {
            const System system = odd_system(rng, order, variables);
            const std::vector<Point> wanted = by_trial(system);
            ++counts[std::min<size_t>(wanted.size(), 2)];
            CAPTURE(write_system(system));
            for (Wishes wishes :
                 {Wishes(), {Method::xl, {}, {}, Algebra::dense}, {Method::xl, {}, {}, Algebra::wiedemann}}) {
                const Outcome one = solved(system, wishes);
                REQUIRE(one.solutions.size() == std::min<size_t>(wanted.size(), 1));
                REQUIRE((one.interruption ? vanishes(system, one.solutions.at(0)) : wanted.empty()));
                wishes.wants_all = true;
                const Outcome all = solved(system, wishes, {.threads = 1 + static_cast<unsigned>(trial % 2)});
                REQUIRE(!all.interruption);
                REQUIRE(all.solutions == wanted);
            }
        }
    }
    CHECK(std::ranges::min(counts) > 10);
}

TEST_CASE("XL alone settles generic systems", "[xl]") {
    Random random(1);
    for (const size_t order : mq_orders) {
        const Field& field = field_of(order);
        const size_t n = order == 2 ? 16 : 9;
        const Point point = random_point(field, n, random);
        System system = planted_system(field, 2 * n + 2, point, random);
        for (const bool is_planted : {true, false}) {
            on_each_backend([&] {
                // With a degree that is given, it would give up before it guessed.
                Wishes wishes = {Method::xl, 0, 4, Algebra::dense};
                wishes.wants_all = true;
                for (const size_t slices : {0, 1, 3}) {
                    CAPTURE(order, is_planted, slices);
                    const Outcome outcome =
                        solved(system, wishes, {.threads = static_cast<unsigned>(slices + 1)});
                    CHECK(!outcome.interruption);
                    CHECK(outcome.solutions == std::vector(is_planted ? 1 : 0, point));
                    wishes.algebra = Algebra::wiedemann;
                    wishes.slices = 2 * slices + 1;
                }
            });
            system.polynomials[0][term_count(n) - 1] =
                field.plus(system.polynomials[0][term_count(n) - 1], 1);
        }
        CHECK(solved(system, {Method::xl, 0, 3}).interruption == Interruption::degree_too_low);
    }
}

TEST_CASE("exhaustive search visits every solution once", "[xl][emulated]") {
    Random random(2);
    for (const auto& [variables, equations] : {std::pair(1, 1), {12, 3}, {13, 0}, {16, 9}}) {
        const System system = planted_system(field_of(2), equations, Point(variables), random);
        const std::vector<Point> wanted = by_trial(system);
        on_each_backend([&] {
            std::vector<Point> found;
            Exhaustive(system).run(0, [&](const Point& point) {
                found.push_back(point);
                return true;
            });
            std::ranges::sort(found, std::ranges::lexicographical_compare);
            CHECK(found == wanted);
        });
    }
    // Each job of a larger one must agree with the same system with its last variables fixed.
    const System system = planted_system(field_of(2), 24, Point(30), random);
    std::vector<Point> found;
    Exhaustive(system).run(2, [&](const Point& point) {
        found.push_back(point);
        return vanishes(system, point) && point[28] == 0 && point[29] == 1;
    });
    CHECK(found.size() > 5);
    on_each_backend([&] {
        CHECK(solved(system.fixed({0, 1}), {.wants_all = true}).solutions.size() == found.size());
    });
}

TEST_CASE("a search that is stopped again and again loses nothing", "[xl]") {
    Random random(3);
    const auto check = [&](size_t order, size_t n, size_t m, Wishes wishes, double term_seconds,
                           double guess_seconds) {
        const System system = planted_system(field_of(order), m, Point(n, 1), random);
        wishes.wants_all = true;
        Plan plan = *make_plan(field_of(order), n, m, wishes);
        const std::vector<Point> wanted = solve(system, wishes, plan, {.most_solutions = SIZE_MAX}).solutions;
        // It pulses by the model's time.
        plan.term_seconds = term_seconds;
        plan.guess_seconds = guess_seconds;
        Bytes saved = Checkpoint().bytes();
        size_t runs = 0;
        for (Outcome outcome = {{}, Interruption::stopped}; outcome.interruption; ++runs) {
            REQUIRE(runs < 200);
            size_t pulses = 0;
            bool is_resumable = false;
            const Controls controls = {
                .most_solutions = SIZE_MAX,
                .must_stop = [&] { return std::exchange(is_resumable, false) && ++pulses > 3; },
                .show = [&](std::string_view step, double /*done*/) { is_resumable = step != "generator"; },
                .save = [&](const Checkpoint& now) { saved = now.bytes(); }};
            outcome = solve(system, wishes, plan, controls, Checkpoint::parse(saved));
            CHECK((outcome.interruption || outcome.solutions == wanted));
        }
        CHECK(runs > 2);
    };
    check(31, 11, 22, {Method::xl, 0, {}, Algebra::wiedemann, {}, 2}, 1, 1);
    check(16, 8, 12, {Method::xl, 1, {}, Algebra::wiedemann}, 1, 1);
    check(16, 5, 4, {Method::xl, 2}, 1, 0.01);
}

TEST_CASE("a search that had enough goes on to find all", "[xl]") {
    Random random(4);
    for (const auto& [order, n, m, method] : {std::tuple(2, 12, 6, Method::fes), {16, 4, 3, Method::xl}}) {
        const System system = planted_system(field_of(order), m, Point(n), random);
        const std::vector<Point> wanted = by_trial(system);
        Wishes wishes = {method, 2};
        wishes.wants_all = true;
        Plan plan = *make_plan(field_of(order), n, m, wishes);
        for (const double seconds : {1e-6, 1e3}) {
            plan.guess_seconds = seconds;
            Checkpoint saved;
            Controls controls = {.save = [&](const Checkpoint& now) { saved = now; }};
            for (; controls.most_solutions < wanted.size(); ++controls.most_solutions) {
                REQUIRE(solve(system, wishes, plan, controls, saved).interruption == Interruption::enough);
            }
            controls.most_solutions = SIZE_MAX;
            CHECK(solve(system, wishes, plan, controls, saved).solutions == wanted);
        }
    }
}

TEST_CASE("guesses do not dwell on the first values of the last variables", "[xl]") {
    Random random(5);
    for (const auto& [order, n, m] :
         {std::tuple<size_t, size_t, size_t>(2, 50, 10), {16, 16, 6}, {31, 13, 5}}) {
        const Field& field = field_of(order);
        System system = planted_system(field, m, Point(n, 1), random);
        std::fill_n(system.polynomials[0], term_count(n), 0);
        system.polynomials[0][term_index(n - 2, n - 1)] = 1;
        system.polynomials[0][term_index(n, n)] = field.negative(1);
        size_t jobs = 0;
        const Outcome outcome = solved(system, {}, {.must_stop = [&] { return ++jobs > 100'000; }});
        REQUIRE(outcome.solutions.size() == 1);
        CHECK(vanishes(system, outcome.solutions[0]));
    }
}

TEST_CASE("a matrix with far too few rows settles nothing", "[xl]") {
    Random random(6);
    const System system = planted_system(field_of(31), 24, Point(20), random);
    const Outcome outcome = solved(system, {Method::xl, 0, 3, Algebra::wiedemann});
    CHECK(outcome.interruption == Interruption::degree_too_low);
}

TEST_CASE("the public solver", "[xl]") {
    // x^2 = 4 and x y = 1, modulo 31.
    const Bytes system = {1, 0, 0, 0, 0, 27, 0, 1, 0, 0, 0, 30};
    CHECK(mq::solve(31, 2, system, {.most_solutions = 9}) == std::vector<Bytes>{{2, 16}, {29, 15}});
    CHECK(mq::solve(31, 2, system).size() == 1);
    CHECK(mq::solve(2, 1, Bytes{1, 1, 1}).empty());
    CHECK(mq::solve(16, 2, {}, {.most_solutions = 999}).size() == 256);
    CHECK(mentions(error_of([&] { (void)mq::solve(16, 2, system); }), "below 16"));
    CHECK(mentions(error_of([&] { (void)mq::solve(31, 3, system); }), "needs 10"));
    CHECK(mentions(error_of([&] { (void)mq::solve(7, 2, system); }), "not 7"));
}

TEST_CASE("the challenge's toy systems and our odd ones", "[xl][vectors]") {
    size_t count = 0;
    for (const auto* const folder : {"mq/fukuoka", "mq/edge"}) {
        for (const auto& entry : std::filesystem::directory_iterator(vector_path(folder))) {
            const std::string path = entry.path();
            if (path.ends_with("-answer") || path.ends_with("type3-n20-seed0")) {
                continue;
            }
            CAPTURE(path);
            const System system = read_system(read_file(path), path);
            const std::string known(as_text(read_file(path + "-answer")));
            const bool is_overdetermined = system.equations() > system.variables;
            const std::vector<Point> found = solved(system, {.wants_all = is_overdetermined}).solutions;
            CHECK(found.size() ==
                  static_cast<size_t>(is_overdetermined ? std::ranges::count(known, '[') : 1));
            for (const Point& point : found) {
                CHECK(vanishes(system, point));
                CHECK((!is_overdetermined ||
                       known.find(write_point(*system.field, point)) != std::string::npos));
            }
            ++count;
        }
    }
    CHECK(count > 30);
}

}  // namespace
}  // namespace lanewise::test::xl_solver_test
