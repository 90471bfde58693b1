#include "analysis/xl/generator.hpp"

#include <algorithm>
#include <numeric>

#include "analysis/xl/echelon.hpp"
#include "analysis/xl/toom.hpp"

namespace lanewise::xl {
namespace {

/// A polynomial in each row, which moves by a power of the variable when its place does.
struct SlidingRows {
    size_t unit;  ///< The bytes of a coefficient.
    Indices places;
    Buffer entries;

    /// With room for so many coefficients in front of each place, and from it on.
    SlidingRows(size_t rows, size_t columns, size_t before, size_t after) : unit(columns), places(rows) {
        // An odd number keeps the rows in different sets of the caches.
        const size_t room = (before + after + ceil_div(strip, unit)) | 1;
        entries = Buffer(rows * room * unit);
        for (size_t r = 0; r < rows; ++r) {
            places[r] = static_cast<uint32_t>(r * room + before);
        }
    }

    [[nodiscard]] uint8_t* at(size_t row, size_t k = 0) const {
        return entries.data() + (places[row] + k) * unit;
    }

    [[nodiscard]] Indices places_of(const Indices& rows) const {
        Indices some(rows.size());
        std::ranges::transform(rows, some.begin(), [&](uint32_t r) { return places[r]; });
        return some;
    }
};

class OrderBasis {
public:
    OrderBasis(const Field& field, size_t vectors, size_t observed, unsigned threads,
               const std::function<void(size_t)>& pulse)
        : field_(field),
          threads_(threads),
          pulse_(pulse),
          degrees_(vectors + observed),
          leading_(vectors + observed, observed),
          factors_(field) {
        for (size_t j = 0; j < observed; ++j) {
            leading_[vectors + j][j] = field.negative(1);
        }
    }

    /// Takes so many steps on the rows F A - G. Each rank holds a share of their columns. If there is a
    /// `change`, it undergoes the same operations.
    void coppersmith(SlidingRows& residual, size_t steps, Team& team, SlidingRows* change = nullptr) {
        const size_t size = degrees_.size();
        Bytes mine(size * residual.unit);
        for (size_t step = 0; step < steps; ++step) {
            for (size_t r = 0; r < size; ++r) {
                std::copy_n(residual.at(r), residual.unit, &mine[r * residual.unit]);
            }
            eliminate(team.gather(mine), residual.unit);
            apply(residual, steps - step);
            for (const uint32_t r : others_) {
                ++residual.places[r];
            }
            if (change != nullptr) {
                apply(*change, step + 1);
                for (const uint32_t r : pivots_) {
                    --change->places[r];
                }
            }
            pulse_(++steps_);
        }
    }

    /// Does the same by halves. Returns the matrix of the operations if that is wanted.
    Series thome(Series residual, bool is_wanted) {
        if (residual.length <= 32) {
            return by_steps(residual, is_wanted);
        }
        const size_t half = residual.length / 2;
        Series lower = {half, residual.rows, residual.columns};
        std::copy(residual.term(0), residual.term(half), lower.term(0));
        Series first = thome(std::move(lower), true);
        residual = multiply(field_, first, residual, half, residual.length - half, threads_);
        if (!is_wanted) {
            first = {};
            return thome(std::move(residual), false);
        }
        const Series second = thome(std::move(residual), true);
        return trimmed(multiply(field_, second, first, 0, first.length + second.length - 1, threads_));
    }

    /// No relations have degrees below those of the basis. So the dimension of the space that the sequence
    /// shows is at least `reach`; and if it is just that, the lowest rows are true relations, given a gap
    /// above them.
    [[nodiscard]] Kernel kernel() const {
        const Indices order = by_degree();
        Matrix vectors(leading_.rows() - leading_.columns(), leading_.columns());
        size_t reach = 0;
        for (size_t i = 0; i < vectors.rows(); ++i) {
            std::copy_n(leading_[order[i]], vectors.columns(), vectors[i]);
            reach += degrees_[order[i]];
        }
        const bool has_gap = degrees_[order[vectors.rows()]] > degrees_[order[vectors.rows() - 1]] + 1;
        Echelon form = echelon_form(field_, std::move(vectors));
        return {std::move(form.rows), has_gap ? reach + form.pivots.size() : 0};
    }

private:
    [[nodiscard]] Indices by_degree() const {
        Indices order(degrees_.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::stable_sort(order, {}, [&](uint32_t r) { return degrees_[r]; });
        return order;
    }

    /// Finds how to clear the first coefficient of as many rows as possible by rows of no higher degree.
    /// Those pivots are left as they are (section 10.2.1), and gain a degree.
    void eliminate(const std::vector<Bytes>& shares, size_t unit) {
        const Indices order = by_degree();
        Matrix discrepancy(leading_.columns(), order.size());
        for (size_t j = 0; j < discrepancy.rows(); ++j) {
            const uint8_t* const column = &shares[j / unit][j % unit];
            std::ranges::transform(order, discrepancy[j], [=](uint32_t r) { return column[r * unit]; });
        }
        const Echelon form = echelon_form(field_, std::move(discrepancy));
        const Indices free = free_columns(form);
        const auto rows_at = [&](Indices places) {
            std::ranges::transform(places, places.begin(), [&](uint32_t place) { return order[place]; });
            return places;
        };
        pivots_ = rows_at(form.pivots);
        others_ = rows_at(free);

        Matrix multiples(free.size(), pivots_.size());
        Matrix of_peers(free.size(), pivots_.size());
        for (size_t i = 0; i < free.size(); ++i) {
            for (size_t k = 0; k < pivots_.size(); ++k) {
                multiples[i][k] = field_.negative(form.rows[k][free[i]]);
                of_peers[i][k] = degrees_[pivots_[k]] == degrees_[others_[i]] ? multiples[i][k] : 0;
            }
        }
        Factors(field_, of_peers)
            .multiply({leading_.view(others_.data()), leading_.view(pivots_.data()), leading_.stride(),
                       leading_.view(others_.data())});
        factors_.assign(multiples.view(), multiples.rows(), multiples.columns());
        for (const uint32_t r : pivots_) {
            ++degrees_[r];
        }
    }

    void apply(SlidingRows& rows, size_t length) const {
        const Indices targets = rows.places_of(others_);
        const Indices sources = rows.places_of(pivots_);
        const Rows<uint8_t> out = {rows.entries.data(), rows.unit, targets.data()};
        factors_.multiply_on(
            threads_, {out, {out.base, rows.unit, sources.data()}, round_up(length * rows.unit, strip), out});
    }

    Series by_steps(const Series& series, bool is_wanted) {
        const size_t size = series.rows;
        const size_t steps = series.length;
        SlidingRows residual(size, series.columns, 0, steps);
        SlidingRows change(size, size, steps, steps + 1);
        for (size_t r = 0; r < size; ++r) {
            change.at(r)[r] = 1;
            for (size_t k = 0; k < steps; ++k) {
                std::copy_n(series.term(k) + r * series.columns, series.columns, residual.at(r, k));
            }
        }
        coppersmith(residual, steps, solo(), is_wanted ? &change : nullptr);
        Series result = {steps + 1, size, size};
        for (size_t r = 0; r < size; ++r) {
            for (size_t k = 0; k <= steps; ++k) {
                std::copy_n(change.at(r, k), size, result.term(k) + r * size);
            }
        }
        return trimmed(std::move(result));
    }

    static Series trimmed(Series a) {
        while (std::none_of(a.term(a.length - 1), a.term(a.length), std::identity())) {
            --a.length;
        }
        return a;
    }

    const Field& field_;
    unsigned threads_;
    const std::function<void(size_t)>& pulse_;
    size_t steps_ = 0;
    std::vector<size_t> degrees_;
    Matrix leading_;

    // The last step added factors_ times the pivots to the others.
    Indices pivots_, others_;
    Factors factors_;
};

/// A above the identity, in columns [first, first + count). at(row, k) is where that coefficient goes.
template <class At>
void write_residual(Sequence& sequence, size_t first, size_t count, At at) {
    const size_t end = std::min(first + count, sequence.observed);
    for (size_t s = 0; s < sequence.slices.size(); ++s) {
        const Bytes terms = std::move(sequence.slices[s]);
        for (size_t k = 0; k < sequence.length; ++k) {
            for (size_t c = 0; c < strip; ++c) {
                uint8_t* const out = at(s * strip + c, k);
                for (size_t j = first; j < end; ++j) {
                    out[j - first] = terms[(k * sequence.observed + j) * strip + c];
                }
            }
        }
    }
    for (size_t j = first; j < end; ++j) {
        at(sequence.slices.size() * strip + j, 0)[j - first] = 1;
    }
}

}  // namespace

Kernel find_kernel(const Field& field, Sequence sequence, Generator generator, Team& team, unsigned threads,
                   const std::function<void(size_t)>& pulse) {
    const size_t vectors = strip * sequence.slices.size();
    const size_t observed = sequence.observed;
    OrderBasis basis(field, vectors, observed, threads, pulse);
    if (generator == Generator::coppersmith) {
        const size_t share = ceil_div(observed, team.size());
        SlidingRows residual(vectors + observed, share, 0, sequence.length);
        write_residual(sequence, team.rank() * share, share,
                       [&](size_t r, size_t k) { return residual.at(r, k); });
        basis.coppersmith(residual, sequence.length, team);
    } else {
        Series residual = {sequence.length, vectors + observed, observed};
        write_residual(sequence, 0, observed,
                       [&](size_t r, size_t k) { return residual.term(k) + r * observed; });
        basis.thome(std::move(residual), false);
    }
    return basis.kernel();
}

}  // namespace lanewise::xl
