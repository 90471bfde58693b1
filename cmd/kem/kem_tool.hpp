// The verbs of mcbits-kem.
#pragma once

#include "lanewise/mceliece.hpp"
#include "raw/raw_tool.hpp"

namespace lanewise::cli {

struct KemTool : RawTool {
    std::string ciphertexts;
    std::string secrets;
    std::optional<uint64_t> count;
    std::optional<uint64_t> threads;
    bool json = false;
    bool paper = false;

    // In sets.cpp. The first two throw unless --set names a set of that kind.
    [[nodiscard]] const mceliece::ParameterSet& standard_set() const;
    [[nodiscard]] const mceliece::ParameterSet& paper_set() const;
    void list_sets() const;
    void keygen() const;

    // In exchange.cpp.
    void encap() const;
    void decap() const;

    // In seal.cpp.
    void seal() const;
    void open() const;
};

}  // namespace lanewise::cli
