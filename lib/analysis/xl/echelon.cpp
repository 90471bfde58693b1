#include "analysis/xl/echelon.hpp"

#include <algorithm>
#include <numeric>

namespace lanewise::xl {
namespace {

/// Rows join a basis in batches. Each batch is reduced by the basis, then by itself, and then reduces the
/// basis.
class Elimination {
public:
    Elimination(const Field& field, Matrix a, unsigned threads)
        : field_(field), a_(std::move(a)), threads_(threads), factors_(field), is_pivot_(a_.stride() + 1) {}

    Echelon run(size_t enough, const std::function<void(size_t)>& pulse) && {
        const size_t batch_size = a_.columns() < 1024 ? 16 : 48;
        for (size_t first = 0; first < a_.rows() && basis_.rows.size() < std::min(enough, a_.columns());
             first += batch_size) {
            Indices batch(std::min(batch_size, a_.rows() - first));
            std::iota(batch.begin(), batch.end(), first);
            subtract(batch, basis_);
            const Basis fresh = reduce(batch);
            subtract(basis_.rows, fresh);
            for (size_t i = 0; i < fresh.rows.size(); ++i) {
                basis_.rows.push_back(fresh.rows[i]);
                basis_.pivots.push_back(fresh.pivots[i]);
                is_pivot_[fresh.pivots[i]] = true;
            }
            settled_ = (std::ranges::find(is_pivot_, false) - is_pivot_.begin()) / strip * strip;
            if (pulse) {
                pulse(basis_.rows.size());
            }
        }
        Echelon form = {Matrix(basis_.rows.size(), a_.columns()), basis_.pivots};
        std::ranges::sort(form.pivots);
        for (size_t i = 0; i < basis_.rows.size(); ++i) {
            const size_t place =
                std::ranges::lower_bound(form.pivots, basis_.pivots[i]) - form.pivots.begin();
            std::copy_n(a_[basis_.rows[i]], a_.columns(), form.rows[place]);
        }
        return form;
    }

private:
    struct Basis {
        Indices rows;
        Indices pivots;
    };

    /// targets += factors_ sources.
    void add(const uint32_t* targets, const uint32_t* sources) {
        factors_.multiply_on(threads_, {a_.view(targets, settled_), a_.view(sources, settled_),
                                        a_.stride() - settled_, a_.view(targets, settled_)});
    }

    /// Clears the pivots' columns in those rows.
    void subtract(const Indices& rows, const Basis& by) {
        if (rows.empty() || by.rows.empty()) {
            return;
        }
        const size_t stride = round_up(by.pivots.size(), 8);
        entries_.assign(rows.size() * stride, 0);
        for (size_t r = 0; r < rows.size(); ++r) {
            uint8_t* const row = a_[rows[r]];
            uint8_t* const out = &entries_[r * stride];
            for (size_t k = 0; const uint32_t pivot : by.pivots) {
                out[k++] = field_.negative(row[pivot]);
            }
            if (&by == &basis_) {
                std::fill_n(row, settled_, 0);
            }
        }
        factors_.assign({entries_.data(), stride}, rows.size(), by.pivots.size());
        add(rows.data(), by.rows.data());
    }

    Basis reduce(const Indices& batch) {
        Basis fresh;
        entries_.assign(8 * batch.size(), 0);
        for (const uint32_t& r : batch) {
            const uint8_t* const row = a_[r];
            const size_t pivot = std::find_if(row + settled_, row + a_.columns(), std::identity()) - row;
            if (pivot == a_.columns()) {
                continue;
            }
            // The row itself gets a leading 1 from the same product.
            const uint8_t inverse = field_.inverses[row[pivot]];
            for (size_t i = 0; i < batch.size(); ++i) {
                entries_[8 * i] = batch[i] == r ? field_.plus(inverse, field_.negative(1))
                                                : field_.times(field_.negative(inverse), a_[batch[i]][pivot]);
            }
            factors_.assign({entries_.data(), 8}, batch.size(), 1);
            add(batch.data(), &r);
            fresh.rows.push_back(r);
            fresh.pivots.push_back(static_cast<uint32_t>(pivot));
        }
        return fresh;
    }

    const Field& field_;
    Matrix a_;
    unsigned threads_;
    Factors factors_;
    Bytes entries_;
    Basis basis_;
    std::vector<bool> is_pivot_;
    size_t settled_ = 0;  ///< The strips before this column have only pivots, and need no more work.
};

}  // namespace

Echelon echelon_form(const Field& field, Matrix a, size_t enough, unsigned threads,
                     const std::function<void(size_t)>& pulse) {
    return Elimination(field, std::move(a), threads).run(enough, pulse);
}

Indices free_columns(const Echelon& form) {
    Indices all(form.rows.columns());
    std::iota(all.begin(), all.end(), 0);
    Indices free;
    std::ranges::set_difference(all, form.pivots, std::back_inserter(free));
    return free;
}

Matrix null_space(const Field& field, const Echelon& form) {
    const Indices free = free_columns(form);
    Matrix space(free.size(), form.rows.columns());
    for (size_t i = 0; i < free.size(); ++i) {
        space[i][free[i]] = 1;
        for (size_t r = 0; r < form.pivots.size(); ++r) {
            space[i][form.pivots[r]] = field.negative(form.rows[r][free[i]]);
        }
    }
    return space;
}

}  // namespace lanewise::xl
