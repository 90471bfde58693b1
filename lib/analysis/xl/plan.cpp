#include "analysis/xl/plan.hpp"

#include <algorithm>

#include "analysis/xl/exhaustive.hpp"
#include "analysis/xl/toom.hpp"
#include "base/stopwatch.hpp"

namespace lanewise::xl {
namespace {

constexpr double ns = 1e-9;
constexpr double point_seconds = 0.016 * ns;

double real(size_t count) {
    return static_cast<double>(count);
}

/// There are as many rows as residuals and monomials that are not free.
double block_bytes(const Shape& shape) {
    return strip * (shape.free_monomials() + shape.rows());
}

/// Of a matrix with one strip.
double product_seconds(const Field& field, double rows, double columns) {
    const double step = field.order == 2 ? 0.004 : field.order == 16 ? 0.05 : 0.16;
    return (rows * columns * step + 0.5 * columns + 2 * rows + 20) * ns;
}

double echelon_seconds(const Field& field, double rows, double columns) {
    const double strips = std::ceil(columns / strip);
    return (rows * strips * product_seconds(field, 16, rows) / 48) +
           rows * (strips * product_seconds(field, 16, 1) / 2 + (rows + 60) * ns) + 300 * ns;
}

/// Coppersmith's steps on rows of so many columns on average.
double steps_seconds(const Field& field, const Plan& plan, double steps, double width) {
    const double vectors = real(strip * plan.slices);
    const double observed = real(plan.observed);
    return steps *
           (echelon_seconds(field, observed, observed + vectors) + observed * (observed + 4 * vectors) * ns +
            1.2 * width / strip * product_seconds(field, vectors, observed));
}

double thome_seconds(const Field& field, const Plan& plan, double length, bool is_wanted) {
    const double observed = real(plan.observed);
    const double size = observed + real(strip * plan.slices);
    if (length <= 32) {
        return steps_seconds(field, plan, length, length / 2 * (observed + (is_wanted ? size : 0)));
    }
    const double degree = std::min(length / 2 * observed / size + 2, 1e12);
    const auto products = [&](double columns) {
        return toom_products(field, static_cast<size_t>(degree)) *
               (columns / strip * product_seconds(field, size, size) + size * (size + columns) * ns);
    };
    const double half = thome_seconds(field, plan, length / 2, true);
    return half + std::ceil(length / 2 / degree + 1) * products(observed) +
           (is_wanted ? half + products(size) : thome_seconds(field, plan, length / 2, false));
}

class Planner {
public:
    Planner(const Field& field, size_t variables, size_t equations, const Wishes& wishes)
        : field_(field), variables_(variables), equations_(equations), wishes_(wishes) {}

    [[nodiscard]] std::optional<Plan> best() {
        for (size_t guesses = 0; guesses <= variables_; ++guesses) {
            if (wishes_.guesses.value_or(guesses) != guesses) {
                continue;
            }
            const size_t n = variables_ - guesses;
            Plan plan = {.guesses = guesses,
                         .shape = {field_.order == 2, n, equations_, 0, 0},
                         .slices = wishes_.slices};
            if (field_.order == 2 && n <= most_searched_variables && wishes_.method != Method::xl) {
                Plan search = plan;
                search.method = Method::fes;
                search.guess_seconds = std::exp2(n) * point_seconds + 9000 * ns;
                offer(search);
            }
            if (wishes_.method != Method::fes) {
                offer_xl(plan);
            }
        }
        return best_;
    }

private:
    void offer_xl(Plan plan) {
        Shape& shape = plan.shape;
        if (shape.variables == 0) {
            // Trying every point is the last resort of all that is small.
            if (wishes_.guesses || variables_ <= 8 || equations_ <= 1) {
                offer(plan);
            }
            return;
        }
        const std::optional<size_t> degree = working_degree(shape.is_boolean, shape.variables, equations_);
        if (!degree) {
            return;
        }
        shape.degree = wishes_.degree.value_or(std::max<size_t>(*degree, 3));
        if (shape.degree < *degree && !wishes_.guesses) {
            return;
        }
        shape.leaders = std::min(equations_, static_cast<size_t>(shape.monomials(2) - shape.monomials(1)));
        const double multiples = shape.monomials(shape.degree - 2);
        const double rows = shape.rows();
        const double free = shape.free_monomials();
        plan.term_seconds =
            multiples * product_seconds(field_, rows / multiples, shape.weight()) + 3 * free * ns;
        plan.bytes = 4 * multiples * shape.weight() + 8 * rows;
        if (wishes_.algebra != Algebra::wiedemann) {
            Plan dense = plan;
            dense.guess_seconds =
                std::ceil(free / strip) * plan.term_seconds + echelon_seconds(field_, free, free);
            dense.bytes += block_bytes(shape) + free * (rows - shape.monomials(shape.degree) + 2 * free);
            offer(dense);
        }
        if (wishes_.algebra != Algebra::dense) {
            offer_wiedemann(plan);
        }
    }

    [[nodiscard]] Plan priced(Plan plan, size_t observed, Generator generator, const Wishes& spread) const {
        plan.algebra = Algebra::wiedemann;
        plan.observed = observed;
        plan.generator = generator;
        const bool is_thome = generator == Generator::thome;
        const double free = plan.shape.free_monomials();
        const double vectors = real(strip * plan.slices);
        const double length = free / real(observed) + free / vectors + 5;
        const double second_step =
            is_thome ? real(spread.ranks) * thome_seconds(field_, plan, std::min(length, 1e12), false)
                     : steps_seconds(field_, plan, length, length / 2 * real(observed));
        plan.guess_seconds = length * real(plan.slices) * plan.term_seconds + second_step;
        plan.generator_share = second_step / plan.guess_seconds;

        const double blocks = real(std::min(plan.slices, spread.held_slices)) * block_bytes(plan.shape);
        const double terms = length * vectors * real(observed);
        const double residual = length * (vectors + real(observed)) * real(observed);
        plan.bytes +=
            spread.only_sequence
                ? blocks + 2 * terms / real(plan.slices)
                : 2 * terms + std::max(blocks, is_thome ? 6 * residual : residual / real(spread.ranks));
        return plan;
    }

    /// More rows of x shorten the sequence, and make more work of its generator. They are not worth many
    /// times the memory of the rest. Separate jobs on one sequence must agree on their number, whatever their
    /// other wishes; and many slices then mean many machines, of which only one finds the generator.
    void offer_wiedemann(const Plan& plan) {
        const size_t least = round_up(plan.shape.variables + 1 + strip / 4, strip);
        Wishes spread;
        spread.ranks = wishes_.only_sequence ? 1 : wishes_.ranks;
        const double penalty = spread.ranks > 1 ? 0 : std::sqrt(real(plan.slices)) - 1;
        const auto weight = [&](const Plan& p) {
            return p.guess_seconds * (1 + p.generator_share * penalty);
        };
        Plan best = priced(plan, least, Generator::coppersmith, spread);
        const double most_bytes = best.bytes + 6 * real(plan.slices) * block_bytes(plan.shape);
        for (size_t observed = least; observed <= 4 * strip * plan.slices;
             observed += round_up(observed / 4, strip)) {
            for (const Generator generator : {Generator::coppersmith, Generator::thome}) {
                const Plan other = priced(plan, observed, generator, spread);
                best = weight(other) < weight(best) && other.bytes <= most_bytes ? other : best;
            }
        }
        for (const Generator generator : {Generator::coppersmith, Generator::thome}) {
            const Plan chosen =
                priced(plan, std::max(least, wishes_.observed.value_or(best.observed)), generator, wishes_);
            if (wishes_.generator ? generator == wishes_.generator
                                  : generator == Generator::coppersmith || chosen.bytes <= most_bytes) {
                offer(chosen);
            }
        }
    }

    void offer(Plan plan) {
        const double terms = real(term_count(plan.shape.variables));
        const double bytes = real(equations_ * term_count(variables_));
        plan.guess_seconds += echelon_seconds(field_, real(equations_), terms) + (2 * bytes + 1000) * ns;
        plan.bytes += 6 * bytes;
        // With fewer equations than variables, only a part of the space need be searched.
        const size_t spare = wishes_.wants_all ? 0 : variables_ - std::min(variables_, equations_);
        const double exponent =
            real(plan.guesses) - real(plan.method == Method::fes ? spare : std::min(spare, plan.guesses));
        plan.seconds = std::min(plan.guess_seconds * std::pow(field_.order, exponent), 1e300);
        if (plan.bytes <= wishes_.memory && (!best_ || plan.seconds < best_->seconds)) {
            best_ = plan;
        }
    }

    const Field& field_;
    size_t variables_;
    size_t equations_;
    const Wishes& wishes_;
    std::optional<Plan> best_;
};

}  // namespace

/// The first coefficient that is not positive: of (1 + t)^m (1 - t)^(m - n - 1), or of
/// (1 + t)^n / ((1 + t^2)^m (1 - t)). The recurrences come from their derivatives.
std::optional<size_t> working_degree(bool is_boolean, size_t variables, size_t equations) {
    const double n = real(variables);
    const double m = real(equations);
    double c[3] = {1, 0, 0};  // The newest first.
    double sum = 1;
    for (size_t degree = 1;
         degree <= variables + 2 && equations + (is_boolean ? 1 : 0) > variables && degree <= most_degree;
         ++degree) {
        const double d = real(degree - 1);
        const double next = is_boolean ? (n - d) * c[0] - (2 * m + d - 1) * c[1] + (n - 2 * m - d + 2) * c[2]
                                       : (n + 1) * c[0] + (d + n - 2 * m) * c[1];
        c[2] = std::exchange(c[1], std::exchange(c[0], next / (d + 1)));
        sum += c[0];
        if ((is_boolean ? sum : c[0]) <= 0) {
            return degree;
        }
    }
    return std::nullopt;
}

std::optional<Wishes> Wishes::keeping(const Choices& choices) const {
    Wishes kept = *this;
    bool agrees = true;
    const auto keep = [&](auto& wish, auto value) {
        agrees = agrees && wish.value_or(value) == value;
        wish = value;
    };
    keep(kept.guesses, choices.guesses);
    if (choices.degree != 0) {
        keep(kept.method, Method::xl);
        keep(kept.degree, choices.degree);
        keep(kept.algebra, choices.observed != 0 ? Algebra::wiedemann : Algebra::dense);
    }
    kept.observed = choices.observed;
    kept.slices = choices.slices;
    return agrees ? std::optional(kept) : std::nullopt;
}

std::optional<Plan> make_plan(const Field& field, size_t variables, size_t equations, const Wishes& wishes) {
    return Planner(field, variables, equations, wishes).best();
}

double measure_slowness(const Field& field, const Plan& plan) {
    Random random;
    const auto best_of = [](const std::function<void()>& run) {
        double best = INFINITY;
        for (size_t trial = 0; trial < 5; ++trial) {
            const Stopwatch watch;
            run();
            best = std::min(best, watch.seconds());
        }
        return best;
    };
    if (plan.method == Method::fes) {
        const Exhaustive search(planted_system(field, 48, Point(25), random));
        return best_of([&] { search.run(0, [](const Point& /*point*/) { return true; }); }) /
               (0x1p25 * point_seconds);
    }
    constexpr size_t rows = 32;
    constexpr size_t columns = 192;
    constexpr size_t strips = 64;
    const Factors factors(field, Matrix(rows, columns));
    Matrix a(columns, (strips + 1) * strip);
    return best_of([&] {
               factors.multiply({a.view(), a.view(), strips * strip});
           }) /
           (strips * product_seconds(field, rows, columns));
}

}  // namespace lanewise::xl
