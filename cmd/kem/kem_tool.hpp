// What mcbits-kem adds to the shared verbs: its parameter sets.
#pragma once

#include "kem/exchange.hpp"
#include "kem/seal.hpp"
#include "lanewise/mceliece.hpp"

namespace lanewise::cli {

struct KemTool : ExchangeTool {
    bool paper = false;

    // The first two throw unless --set names a set of that kind.
    [[nodiscard]] const mceliece::ParameterSet& standard_set() const;
    [[nodiscard]] const mceliece::ParameterSet& paper_set() const;
    void list_sets() const;
    void keygen() const;
    [[nodiscard]] Kem kem() const;
    [[nodiscard]] Sealer sealer() const;
};

}  // namespace lanewise::cli
