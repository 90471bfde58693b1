// The chapter's own estimates, recomputed from its formulas.
#pragma once

#include <vector>

#include "base/compiler.hpp"

namespace lanewise::wagner {

/// Sections 7.3 and 7.5.3: FSB48 on eight nodes, with 512 parts on each.
struct Tradeoff {
    size_t list_bits;
    size_t clamped_bits;
    size_t level3_bytes;  ///< Of an entry. Both are 0 if positions are kept throughout, in one phase.
    size_t level2_bytes;
    double storage;  ///< In bytes.
    double runs;
};

[[nodiscard]] std::vector<Tradeoff> chapter_tradeoffs();

/// Section 7.5.1, for lists of 2^37 entries.
struct Hours {
    double once;
    double each_run;
    double runs;
    double positions;

    [[nodiscard]] double total() const { return once + runs * each_run + positions; }
};

[[nodiscard]] Hours chapter_hours();

/// A row of Table 7.1.
struct Scaling {
    size_t size;
    bool is_pollard;
    size_t lists;
    size_t list_bits;
    size_t entry_bits;
    size_t entry_bytes;
    double printed_time;  ///< The exponent of two in the chapter.
    bool printed_storage_halved = false;

    /// Storage and time are entry_bytes times two to these. The time is equation 7.2 or 7.3.
    [[nodiscard]] size_t storage() const;
    [[nodiscard]] double time() const;
};

[[nodiscard]] std::vector<Scaling> chapter_scalings();

}  // namespace lanewise::wagner
