#include "analysis/xl/solver.hpp"

#include <algorithm>

#include "analysis/xl/exhaustive.hpp"
#include "analysis/xl/tasks.hpp"
#include "analysis/xl/wiedemann.hpp"
#include "base/fail.hpp"

namespace lanewise::xl {
namespace {

using Report = std::function<void(const Point&)>;

/// The first detail of each key but those of slices, which begin with a degree.
enum Purpose : uint64_t { for_input = 1000, for_end, for_guesses, for_search, for_attempts };

/// One guess after another wants the same pattern.
std::shared_ptr<const Macaulay> matrix_of(const Shape& shape) {
    if (shape.monomials(shape.degree) + shape.rows() >= UINT32_MAX) {
        fail(Fault::system, "the matrix would have more than 2^32 rows; guess more variables");
    }
    thread_local std::vector<std::shared_ptr<const Macaulay>> recent;
    const auto known = std::ranges::find(recent, shape, [](const auto& matrix) { return matrix->shape; });
    if (known != recent.end()) {
        return *known;
    }
    auto matrix = std::make_shared<const Macaulay>(shape);
    if (matrix->strips < 50'000) {
        recent.resize(std::min<size_t>(recent.size(), 3));
        recent.insert(recent.begin(), matrix);
    }
    return matrix;
}

class Solver {
public:
    Solver(const Field& field, const Wishes& wishes, const Plan& plan)
        : field_(field), wishes_(wishes), first_plan_(plan) {}

    void solve(const Crew& crew, const Reduced& reduced, const Report& report) {
        if (reduced.is_inconsistent) {
            return;
        }
        const System& system = reduced.system;
        const Report lifted = [&](const Point& point) { report(reduced.lift(point)); };
        if (system.variables == 0) {
            lifted({});
            return;
        }
        const Plan plan = plan_for(system.variables, system.equations());
        if (plan.guesses > 0) {
            guess(crew, system, plan.guesses, plan.guess_seconds, lifted);
        } else if (plan.method == Method::fes) {
            search(crew, system, plan, lifted);
        } else {
            linearise(crew, reduced, plan, lifted);
        }
    }

private:
    [[nodiscard]] bool is_planned(size_t variables, size_t equations) const {
        const Shape& last = first_plan_.shape;
        return equations == last.equations && variables >= last.variables &&
               variables <= last.variables + first_plan_.guesses;
    }

    /// Wishes for a degree and for guesses hold only for the systems that the first plan foresees.
    [[nodiscard]] Plan plan_for(size_t variables, size_t equations) {
        if (is_planned(variables, equations)) {
            Plan plan = first_plan_;
            plan.guesses = variables - plan.shape.variables;
            return plan;
        }
        const std::lock_guard lock(mutex_);
        std::optional<Plan>& plan = plans_[{variables, equations}];
        if (!plan) {
            Wishes wishes = wishes_;
            wishes.guesses = wishes.degree = std::nullopt;
            plan = make_plan(field_, variables, equations, wishes);
            wishes.guesses = variables;
            wishes.memory = INFINITY;
            plan = plan ? plan : make_plan(field_, variables, equations, wishes);
        }
        return *plan;
    }

    /// How many of `count` equal parts of the space are likely to be searched.
    [[nodiscard]] double expected_parts(const System& system, double count) const {
        const size_t spare =
            wishes_.wants_all ? 0 : system.variables - std::min(system.variables, system.equations());
        return std::max(count / std::pow(field_.order, spare), 1.0);
    }

    void guess(const Crew& crew, const System& system, size_t guesses, double seconds, const Report& report) {
        // What one counter cannot hold is left to inner loops.
        const size_t most = 48 / ceil_log2(field_.order);
        const size_t now = (guesses - 1) % most + 1;
        const double count = std::pow(field_.order, now);
        const auto job = [&](const Crew& part, uint64_t index) {
            Point values(now);
            for (uint8_t& value : values) {
                value = static_cast<uint8_t>(std::exchange(index, index / field_.order) % field_.order);
            }
            solve(part, Reduced(system.fixed(values)), [&](Point point) {
                point.insert(point.end(), values.begin(), values.end());
                report(point);
            });
        };
        const double inner = std::pow(field_.order, guesses - now);
        Jobs{"guesses",
             [&] {
                 return key_of(system, {for_guesses, now});
             },
             static_cast<uint64_t>(count),
             std::max(expected_parts(system, count * inner) / inner, 1.0),
             seconds * inner,
             job}
            .run(crew);
    }

    void search(const Crew& crew, const System& system, const Plan& plan, const Report& report) const {
        const Exhaustive exhaustive(system);
        const auto job = [&](const Crew& part, uint64_t index) {
            exhaustive.run(index, [&](const Point& point) {
                report(point);
                return !part.run.has_enough();
            });
        };
        const auto count = static_cast<double>(exhaustive.jobs());
        Jobs{"search",
             [&] { return key_of(system, {for_search}); },
             exhaustive.jobs(),
             expected_parts(system, count),
             plan.guess_seconds / count,
             job}
            .run(crew);
    }

    /// Tries XL as planned, with new randomness, and at a higher degree. If none settles the system, it
    /// guesses.
    void linearise(const Crew& crew, const Reduced& reduced, const Plan& plan, const Report& report) {
        constexpr uint64_t attempts = 3;
        const System& system = reduced.system;
        Checkpoint unsaved;
        Checkpoint& checkpoint = crew.is_whole ? crew.run.checkpoint : unsaved;
        const Key key = crew.is_whole ? key_of(system, {for_attempts, plan.shape.degree}) : Key();
        bool is_settled = false;
        for (uint64_t attempt = checkpoint.count(key); attempt < attempts && !is_settled; ++attempt) {
            checkpoint.set_count(key, attempt);
            const std::optional<Plan> next = attempt < 2 ? plan : higher_degree(plan);
            if (!next) {
                break;
            }
            is_settled = settles(crew, reduced, *next, crew.run.controls.seed + attempt, checkpoint, report);
            // Chance has no part in an elimination.
            attempt += attempt == 0 && next->algebra == Algebra::dense ? 1 : 0;
        }
        if (!is_settled) {
            checkpoint.set_count(key, attempts);
            guess(crew, system, 1, plan_for(system.variables - 1, system.equations()).seconds, report);
        }
        checkpoint.entries.erase(key);
    }

    [[nodiscard]] bool settles(const Crew& crew, const Reduced& reduced, const Plan& plan, uint64_t seed,
                               Checkpoint& checkpoint, const Report& report) {
        const bool has_slices = crew.run.awaits_slices;
        const Relations relations = relations_of(crew, reduced, plan, seed);
        bool is_settled = false;
        if (relations.equations.rows() > 0 && (relations.is_proved || !wishes_.wants_all)) {
            solve(crew, Reduced(reduced.system, relations.equations), report);
            is_settled = relations.is_proved || crew.run.has_enough();
        }
        for (const Key& source : relations.sources) {
            checkpoint.entries.erase(source);
        }
        // Another attempt would repeat the work of many machines on one.
        if (!is_settled && has_slices) {
            throw Interruption::slices_too_weak;
        }
        if (!is_settled && crew.is_whole && plan.algebra == Algebra::wiedemann && crew.run.controls.warn) {
            crew.run.controls.warn(
                fmt::format("an attempt at degree {} has not settled a system in {} variables",
                            plan.shape.degree, plan.shape.variables));
        }
        return is_settled;
    }

    /// Unless a guess is cheaper.
    [[nodiscard]] std::optional<Plan> higher_degree(const Plan& plan) {
        const Shape& shape = plan.shape;
        if (wishes_.degree && is_planned(shape.variables, shape.equations)) {
            throw Interruption::degree_too_low;
        }
        Wishes wishes = wishes_;
        wishes.method = Method::xl;
        wishes.guesses = 0;
        wishes.degree = shape.degree + 1;
        const std::optional<Plan> higher = make_plan(field_, shape.variables, shape.equations, wishes);
        return higher && higher->seconds < static_cast<double>(field_.order) * plan.guess_seconds
                   ? higher
                   : std::nullopt;
    }

    [[nodiscard]] Relations relations_of(const Crew& crew, const Reduced& reduced, const Plan& plan,
                                         uint64_t seed) const {
        const auto run = [&](const Reduced& form) {
            Shape shape = plan.shape;
            shape.leaders = count_leaders(form.system, form.pivots);
            shape.seed = seed;
            const std::shared_ptr<const Macaulay> matrix = matrix_of(shape);
            const auto pulse = [&](double done) { crew.pulse("elimination", done); };
            Relations relations;
            with_helpers(crew.threads(), [&] {
                relations =
                    plan.algebra == Algebra::dense
                        ? Relations{dense_relations(*matrix, form.system, crew.threads(), pulse), true}
                        : wiedemann_relations(crew, *matrix, form.system, plan);
            });
            return relations;
        };
        if (seed == crew.run.controls.seed &&
            count_leaders(reduced.system, reduced.pivots) + 8 > plan.shape.leaders) {
            return run(reduced);
        }
        // Random coordinates give a sparse system the leaders of a generic one.
        Random random(seed);
        const Matrix map = random_change(field_, reduced.system.variables, random);
        Relations relations = run(Reduced(reduced.system.substituted(map)));
        const Matrix space = null_space(field_, echelon_form(field_, std::move(relations.equations)));
        Matrix old_space(space.rows(), space.columns());
        Factors(field_, space).multiply({old_space.view(), map.view(), map.stride()});
        return {null_space(field_, echelon_form(field_, std::move(old_space))), relations.is_proved,
                relations.sources};
    }

    const Field& field_;
    const Wishes& wishes_;
    const Plan& first_plan_;
    std::mutex mutex_;
    std::map<std::pair<size_t, size_t>, std::optional<Plan>> plans_;
};

}  // namespace

Reduced::Reduced(const System& whole, const Matrix& relations)
    : system{whole.field, whole.variables, whole.polynomials.copy()} {
    const Field& field = *whole.field;
    Matrix linear = relations.copy();
    do {
        if (linear.rows() > 0) {
            const Echelon form = echelon_form(field, std::move(linear));
            if (form.pivots.back() == system.variables) {
                is_inconsistent = true;
                return;
            }
            system = system.substituted(maps_.emplace_back(null_space(field, form)));
        }
        drop_squares(system);
        Echelon form = echelon_form(field, std::move(system.polynomials));
        const size_t first_term = term_index(0, system.variables);
        const size_t first = std::ranges::lower_bound(form.pivots, first_term) - form.pivots.begin();
        linear = form.rows.part(first, form.pivots.size() - first, first_term, system.variables + 1);
        system.polynomials = std::move(form.rows);
        pivots = std::move(form.pivots);
    } while (linear.rows() > 0);
}

Point Reduced::lift(Point point) const {
    for (size_t i = maps_.size(); i-- > 0;) {
        point = image(*system.field, maps_[i], point);
    }
    return point;
}

Key subject_of(const System& input, uint64_t seed) {
    return key_of(input, {for_input, seed});
}

Outcome solve(const System& input, const Wishes& wishes, const Plan& plan, const Controls& controls,
              Checkpoint checkpoint) {
    checkpoint.subject = subject_of(input, controls.seed);
    checkpoint.choices = plan.choices();
    Run run(input, controls, std::move(checkpoint));
    const Key end = key_of(input, {for_end});
    std::optional<Interruption> interruption;
    try {
        if (!run.has_enough() && run.checkpoint.count(end) == 0) {
            Solver(*input.field, wishes, plan).solve({run, true}, Reduced(input), [&](const Point& point) {
                run.offer(point);
            });
        }
        if (run.has_enough()) {
            interruption = Interruption::enough;
        } else {
            run.checkpoint.set_count(end, 1);
        }
    } catch (const Interruption& why) {
        interruption = why;
    }
    run.save();
    return {run.solutions(), interruption};
}

}  // namespace lanewise::xl
