// The Macaulay matrix of a system in echelon form, which is never stored (Chou's thesis, section 10.4).
//
// The first equations are *leaders*: each has one of the largest monomials, which no other equation has. A
// multiple of a leader then gives the value of its largest monomial from those of smaller ones. The *free*
// monomials, which no leading one divides, are about a third. The other rows leave *residuals*, which a
// solution makes zero. So we work with the map from free values to residuals, the Schur complement, which has
// a third of the dimension and costs as much to apply. Rows that Faugere's F5 criterion shows to be redundant
// are left out.
#pragma once

#include "analysis/xl/system.hpp"

namespace lanewise::xl {

/// All that the pattern of the matrix depends on.
struct Shape {
    bool is_boolean;  ///< Then monomials have no squares.
    size_t variables;
    size_t equations;
    size_t leaders;
    size_t degree;
    uint64_t seed = 0;

    bool operator==(const Shape&) const = default;

    // These may be far beyond any integer.
    [[nodiscard]] double monomials(size_t up_to_degree) const;
    [[nodiscard]] double free_monomials() const;
    [[nodiscard]] double rows() const;

    /// The weight of a row, without its leading monomial.
    [[nodiscard]] double weight() const { return monomials(2) - static_cast<double>(leaders); }

private:
    [[nodiscard]] size_t leaders_with(size_t variable) const { return variable + (is_boolean ? 0 : 1); }
    [[nodiscard]] double free_of(size_t whole, size_t partial, size_t up_to_degree) const;
};

/// For a system in echelon form, with these pivots.
[[nodiscard]] size_t count_leaders(const System& system, const Indices& pivots);

/// A vector of the matrix is a *block*: a strip for each free monomial, each residual and each other
/// monomial, in that order, and one of zeros. The last free ones are the variables and 1. The residuals are
/// shuffled.
class Macaulay {
public:
    /// The rows of one multiplier are those of the first equations, and read the same strips.
    struct Multiple {
        size_t first_row;
        size_t rows;
        size_t first_input;
    };

    explicit Macaulay(const Shape& of);

    Shape shape;
    size_t free = 0;
    size_t residuals = 0;
    size_t strips = 0;
    size_t weight = 0;

    /// Those of a stage need only the results of earlier stages.
    std::vector<std::vector<Multiple>> stages;

    // The strips that are read, and for each row the strip that is written, and the one that is subtracted.
    Indices inputs, outputs, subtrahends;

    /// What the rows multiply their inputs by.
    [[nodiscard]] Factors factors(const System& system) const;

    void multiply(const Factors& factors, std::span<const Multiple> multiples, uint8_t* block) const;
};

/// What the kernel says of the variables and 1, as linear equations: by elimination, which suits small
/// matrices. `pulse` is told the share that is done, unless all takes but a moment.
[[nodiscard]] Matrix dense_relations(const Macaulay& matrix, const System& system, unsigned threads,
                                     const std::function<void(double)>& pulse);

}  // namespace lanewise::xl
