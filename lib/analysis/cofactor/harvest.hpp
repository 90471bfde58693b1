// A block of a siever's output in, and its relations out.
#pragma once

#include "analysis/cofactor/sifter.hpp"

namespace lanewise::cofactor {

struct Harvest {
    struct BadLine {
        uint64_t number;
        Flaw flaw;
        bool after_pair;  ///< Whether a good pair has come since the last bad line of this block.
    };

    std::string relations;
    std::vector<BadLine> bad_lines;
    bool ends_with_pair = false;  ///< Likewise, at the end.
    Tally tally;
};

/// `header` is the last that came before the text, if any.
[[nodiscard]] Harvest harvest(Sifter& sifter, const Job& job, std::string_view text, uint64_t first_line,
                              std::string_view header);

}  // namespace lanewise::cofactor
