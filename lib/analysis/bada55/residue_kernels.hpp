// Polynomials whose coefficients are held by their residues modulo some primes of 26 bits, one in each lane.
#pragma once

#include "base/compiler.hpp"

namespace lanewise::bada55 {

inline constexpr size_t residue_bits = 26;
inline constexpr size_t most_residues = 96;

/// A product is computed for so many coefficients at once, so polynomials have so many rows of zeros around
/// them.
inline constexpr size_t margin = 4;

/// A row has a word for each prime m, and M is their product. R is 2^32.
struct ResidueSystem {
    size_t width;  ///< Of a row. It is a multiple of 8.
    const uint64_t* primes;
    const uint64_t* negated;    ///< -1 / m modulo R.
    const uint64_t* weights;    ///< R^2 / (M / m) modulo m.
    const uint64_t* fractions;  ///< 2^56 / m.
    const uint64_t* images;     ///< A row for each M / m, and one for -M: first modulo p, and then times R^2.
};

struct Rows {
    const uint64_t* data;
    size_t count;
};

struct ResidueKernels {
    /// Adds the coefficients of a b from `first` up to `end` to the rows of `sums`, without any reduction. It
    /// may add up to three more.
    void (*add_product)(uint64_t* sums, Rows a, Rows b, size_t first, size_t end, size_t width);

    /// From sums below M / 4 to numbers below 2^34 p that are equal modulo p, with residues of up to m. That
    /// is the explicit Chinese remainder theorem of Bernstein and Sorenson.
    void (*reduce)(uint64_t* out, Rows sums, const ResidueSystem& system);

    static const ResidueKernels portable;
    static const ResidueKernels avx2;
    static const ResidueKernels avx512;
    static const ResidueKernels neon;
};

}  // namespace lanewise::bada55
