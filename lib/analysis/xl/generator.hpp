// The second step of block Wiedemann (Chou's thesis, sections 10.2 and 10.3), which also does the work of the
// third.
//
// Let A be the series of the terms (x B^i z)^T. Both algorithms find a basis of the pairs of rows (F, G) with
// F A = G up to the series' length. The rows of the lowest degrees d then are relations among the B^(i + 1)
// z, so each gives a vector w with B w = 0. And x w is the coefficient of degree d in G. We want no more of
// w, so we keep no F, and of G only that coefficient.
#pragma once

#include <functional>

#include "analysis/xl/matrix.hpp"
#include "base/team.hpp"

namespace lanewise::xl {

enum class Generator { coppersmith, thome };

/// x B^i z.
struct Sequence {
    size_t length;
    size_t observed;  ///< The rows of x, in whole strips.

    /// For each strip of z, the terms one after another. Each is a strip for each row of x.
    std::vector<Bytes> slices;
};

struct Kernel {
    Matrix vectors;  ///< x w, one in each row.

    /// The dimension that the sequence has been shown to fill. If it is that of B, the vectors span the
    /// kernel.
    size_t reach;
};

/// Coppersmith's algorithm is shared out among the team, and Thome's is run by each. `pulse` is told the
/// steps that are done.
[[nodiscard]] Kernel find_kernel(const Field& field, Sequence sequence, Generator generator, Team& team,
                                 unsigned threads, const std::function<void(size_t)>& pulse);

}  // namespace lanewise::xl
