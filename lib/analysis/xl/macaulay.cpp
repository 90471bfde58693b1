#include "analysis/xl/macaulay.hpp"

#include <algorithm>
#include <numeric>

#include "analysis/xl/monomials.hpp"
#include "analysis/xl/tasks.hpp"

namespace lanewise::xl {
namespace {

constexpr uint32_t nobody = UINT32_MAX;

/// The places in a polynomial of the terms that the matrix has.
Indices live_terms(bool is_boolean, size_t variables) {
    Indices terms;
    for (size_t j = 0; j <= variables; ++j) {
        for (size_t i = 0; i < j || (i == j && (!is_boolean || j == variables)); ++i) {
            terms.push_back(static_cast<uint32_t>(term_index(i, j)));
        }
    }
    return terms;
}

/// It numbers strips by the ranks of their monomials, with the residuals after them.
class Builder {
public:
    explicit Builder(Macaulay& matrix)
        : m_(matrix),
          monomials_(m_.shape.is_boolean, m_.shape.variables, m_.shape.degree),
          ready_(monomials_.count()) {
        const Shape& shape = m_.shape;
        m_.weight = static_cast<size_t>(shape.weight());
        m_.inputs.reserve(m_.weight * static_cast<size_t>(shape.monomials(shape.degree - 2)));
        m_.outputs.reserve(static_cast<size_t>(shape.rows()));
        m_.subtrahends.reserve(m_.outputs.capacity());
        monomials_.ascend(shape.degree - 2, [&](const Monomial& u) { add_multiple(u); });
        renumber();
    }

private:
    /// Whatever it reads is free, or comes from a smaller multiplier.
    void add_multiple(const Monomial& u) {
        const Shape& shape = m_.shape;
        monomials_.rank_products(u, products_);
        Macaulay::Multiple multiple = {m_.outputs.size(), shape.equations, m_.inputs.size()};
        if (u.size() >= 2 && leader_of(u[0], u[1]) < shape.leaders) {
            multiple.rows = leader_of(u[0], u[1]) + 1;
        }
        m_.inputs.insert(m_.inputs.end(), products_.begin() + static_cast<std::ptrdiff_t>(shape.leaders),
                         products_.end());

        size_t stage = 0;
        for (const uint32_t rank : products_) {
            stage = std::max<size_t>(stage, ready_[rank]);
        }
        for (size_t e = 0; e < multiple.rows; ++e) {
            const uint32_t lead = e < shape.leaders ? products_[e] : nobody;
            const bool is_new = lead != nobody && ready_[lead] == 0;
            m_.outputs.push_back(is_new ? lead : static_cast<uint32_t>(ready_.size() + m_.residuals++));
            m_.subtrahends.push_back(is_new ? nobody : lead);
            if (is_new) {
                ready_[lead] = static_cast<uint16_t>(stage + 1);
            }
        }
        m_.stages.resize(std::max(m_.stages.size(), stage + 1));
        m_.stages[stage].push_back(multiple);
    }

    [[nodiscard]] size_t leader_of(size_t i, size_t j) const {
        return term_index(i, j) - (m_.shape.is_boolean ? j : 0);
    }

    void renumber() {
        m_.free = std::ranges::count(ready_, 0);
        Indices places(ready_.size() + m_.residuals);
        m_.strips = places.size() + 1;
        size_t next[2] = {0, m_.free + m_.residuals};
        for (size_t rank = 0; rank < ready_.size(); ++rank) {
            places[rank] = static_cast<uint32_t>(next[ready_[rank] == 0 ? 0 : 1]++);
        }
        Random random(m_.shape.seed);
        const std::span<uint32_t> residuals = std::span(places).subspan(ready_.size());
        for (size_t i = 0; i < residuals.size(); ++i) {
            residuals[i] = static_cast<uint32_t>(m_.free + i);
            std::swap(residuals[i], residuals[random() % (i + 1)]);
        }
        for (Indices* const list : {&m_.inputs, &m_.outputs, &m_.subtrahends}) {
            for (uint32_t& index : *list) {
                index = index == nobody ? static_cast<uint32_t>(places.size()) : places[index];
            }
        }
    }

    Macaulay& m_;
    Monomials monomials_;
    std::vector<uint16_t> ready_;  ///< The first stage that may read each monomial.
    Indices products_;
};

}  // namespace

double Shape::monomials(size_t up_to_degree) const {
    return count_monomials(is_boolean, variables, up_to_degree);
}

/// The leading monomials are all products of the first `whole` variables, and those of the next with
/// `partial` of them. So a free monomial has at most one of the first.
double Shape::free_of(size_t whole, size_t partial, size_t up_to_degree) const {
    const auto count = [&](size_t copies, size_t without, size_t less) {
        return copies == 0 || up_to_degree < less
                   ? 0
                   : static_cast<double>(copies) *
                         count_monomials(is_boolean, variables - without, up_to_degree - less);
    };
    return count(1, whole, 0) + count(whole - partial, whole, 1) + count(partial, whole + 1, 1);
}

double Shape::free_monomials() const {
    size_t whole = 0;
    size_t partial = leaders;
    for (; whole < variables && partial >= leaders_with(whole); ++whole) {
        partial -= leaders_with(whole);
    }
    return free_of(whole, partial, degree);
}

/// An equation has a row for each multiplier that is free of the leaders before it. Their number falls evenly
/// among the leaders that end in one variable.
double Shape::rows() const {
    double sum = 0;
    size_t whole = 0;
    size_t partial = leaders;
    const auto add_first = [&](size_t count) {
        if (count > 0) {
            const double ends = free_of(whole, 0, degree - 2) + free_of(whole, count - 1, degree - 2);
            sum += ends * static_cast<double>(count) / 2;
        }
    };
    for (; whole < variables && partial >= leaders_with(whole); ++whole) {
        add_first(leaders_with(whole));
        partial -= leaders_with(whole);
    }
    add_first(partial);
    return sum + static_cast<double>(equations - leaders) * free_of(whole, partial, degree - 2);
}

size_t count_leaders(const System& system, const Indices& pivots) {
    return std::ranges::mismatch(pivots, live_terms(system.is_boolean(), system.variables)).in1 -
           pivots.begin();
}

Macaulay::Macaulay(const Shape& of) : shape(of) {
    const Builder builder(*this);
}

Factors Macaulay::factors(const System& system) const {
    const Indices terms = live_terms(shape.is_boolean, shape.variables);
    Matrix tails(shape.equations, weight);
    for (size_t e = 0; e < shape.equations; ++e) {
        for (size_t k = 0; k < weight; ++k) {
            tails[e][k] = system.field->negative(system.polynomials[e][terms[shape.leaders + k]]);
        }
    }
    return {*system.field, tails};
}

void Macaulay::multiply(const Factors& factors, std::span<const Multiple> multiples, uint8_t* block) const {
    for (size_t i = 0; i < multiples.size(); ++i) {
        const auto& [first_row, rows, first_input] = multiples[i];
        if (i + 2 < multiples.size()) {
            prefetch(reinterpret_cast<const uint8_t*>(&inputs[multiples[i + 2].first_input]), 4 * weight);
        }
        factors.multiply({{block, strip, &outputs[first_row]},
                          {block, strip, &inputs[first_input]},
                          strip,
                          {block, strip, &subtrahends[first_row]},
                          true,
                          i + 1 < multiples.size() ? &inputs[multiples[i + 1].first_input] : nullptr},
                         rows);
    }
}

Matrix dense_relations(const Macaulay& matrix, const System& system, unsigned threads,
                       const std::function<void(double)>& pulse) {
    const Factors factors = matrix.factors(system);
    Matrix complement(matrix.residuals, matrix.free);
    run_tasks(threads, complement.stride() / strip, [&](size_t task) {
        const size_t first = task * strip;
        Matrix block(matrix.strips, strip);
        for (size_t i = 0; i < strip && first + i < matrix.free; ++i) {
            block[first + i][i] = 1;
        }
        for (const auto& stage : matrix.stages) {
            matrix.multiply(factors, stage, block[0]);
        }
        for (size_t r = 0; r < matrix.residuals; ++r) {
            std::copy_n(block[matrix.free + r], strip, complement[r] + first);
        }
    });
    // A kernel of one vector is left for the system itself to judge.
    const Echelon form =
        echelon_form(*system.field, std::move(complement), matrix.free - 1, threads, [&](size_t rank) {
            if (matrix.free >= 2048) {
                pulse(static_cast<double>(rank) / static_cast<double>(matrix.free));
            }
        });
    const size_t low = matrix.free - system.variables - 1;
    const size_t first = std::ranges::lower_bound(form.pivots, low) - form.pivots.begin();
    return form.rows.part(first, form.pivots.size() - first, low, system.variables + 1);
}

}  // namespace lanewise::xl
