// The verbs of mcbits-kem.
#pragma once

#include "kem/exchange.hpp"
#include "lanewise/mceliece.hpp"

namespace lanewise::cli {

struct KemTool : ExchangeTool {
    bool json = false;
    bool paper = false;

    // In sets.cpp. The first two throw unless --set names a set of that kind.
    [[nodiscard]] const mceliece::ParameterSet& standard_set() const;
    [[nodiscard]] const mceliece::ParameterSet& paper_set() const;
    void list_sets() const;
    void keygen() const;
    [[nodiscard]] Kem kem() const;

    // In seal.cpp.
    void seal() const;
    void open() const;
};

}  // namespace lanewise::cli
