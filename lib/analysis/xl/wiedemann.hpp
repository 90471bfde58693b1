// Block Wiedemann on a Macaulay matrix, with its slices shared out, saved and resumed.
#pragma once

#include "analysis/xl/plan.hpp"
#include "analysis/xl/run.hpp"

namespace lanewise::xl {

/// Independent linear equations in the variables and 1.
struct Relations {
    Matrix equations;
    bool is_proved;  ///< That all solutions satisfy them.

    /// The entries that they came from. The caller erases those when it is done with them.
    std::vector<Key> sources = {};
};

[[nodiscard]] Relations wiedemann_relations(const Crew& crew, const Macaulay& matrix, const System& system,
                                            const Plan& plan);

}  // namespace lanewise::xl
