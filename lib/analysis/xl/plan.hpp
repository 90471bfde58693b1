// The cost model, which picks a method. It knows nothing of the machine but its memory, so the same command
// makes the same plan wherever its work goes on. Its seconds are those of one core of a Zen 5.
#pragma once

#include <cmath>
#include <optional>

#include "analysis/xl/checkpoint.hpp"
#include "analysis/xl/generator.hpp"
#include "analysis/xl/macaulay.hpp"

namespace lanewise::xl {

enum class Method { xl, fes };
enum class Algebra { dense, wiedemann };

/// What is not given is chosen.
struct Wishes {
    std::optional<Method> method = {};
    std::optional<size_t> guesses = {};
    std::optional<size_t> degree = {};
    std::optional<Algebra> algebra = {};
    std::optional<Generator> generator = {};
    size_t slices = 1;
    double memory = INFINITY;
    bool wants_all = false;

    // These change the memory and the generator, but never a sequence.
    size_t ranks = 1;
    size_t held_slices = most_slices;  ///< By one process at a time.
    bool only_sequence = false;

    std::optional<size_t> observed = {};

    /// Those that lead to the same choices again. Nothing if they conflict.
    [[nodiscard]] std::optional<Wishes> keeping(const Choices& choices) const;
};

/// The last variables are guessed. Each guess leaves a system for the method; or for none, if no variable is
/// left.
struct Plan {
    Method method = Method::xl;
    size_t guesses = 0;
    Shape shape = {};  ///< Of that system. Only XL has a degree.

    Algebra algebra = Algebra::dense;
    Generator generator = Generator::coppersmith;
    size_t slices = 1;
    size_t observed = 0;

    double term_seconds = 0;     ///< One product with a slice.
    double generator_share = 0;  ///< Of the time of a guess.
    double guess_seconds = 0;
    double seconds = INFINITY;  ///< Until all is searched, or as much as should hold one solution.
    double bytes = 0;

    [[nodiscard]] Choices choices() const { return {guesses, shape.degree, observed, slices}; }

    [[nodiscard]] size_t sequence_length(size_t free_monomials) const {
        return ceil_div(free_monomials, observed) + ceil_div(free_monomials, strip * slices) + 4;
    }
};

/// The least at which XL works for a generic system, if it ever does.
[[nodiscard]] std::optional<size_t> working_degree(bool is_boolean, size_t variables, size_t equations);

/// For independent equations, none of them linear. Nothing if the wishes cannot be met.
[[nodiscard]] std::optional<Plan> make_plan(const Field& field, size_t variables, size_t equations,
                                            const Wishes& wishes);

/// How many times as long as the model's seconds the plan takes here. It is measured in a few milliseconds.
[[nodiscard]] double measure_slowness(const Field& field, const Plan& plan);

}  // namespace lanewise::xl
