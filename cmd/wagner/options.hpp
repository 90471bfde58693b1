// What wagner has been asked to do.
#pragma once

#include "lanewise/equihash.hpp"

namespace lanewise::cli {

struct WagnerOptions {
    std::string file = "-";
    std::string output = "-";
    std::string input;
    std::string nonce;
    std::string prefix = equihash::Parameters().prefix();
    std::string memory;
    std::optional<std::uint64_t> n;
    std::optional<std::uint64_t> k;
    std::optional<std::uint64_t> count;
    std::optional<std::uint64_t> threads;
    bool exact = false;
    bool json = false;
    bool force = false;
    bool quiet = false;

    [[nodiscard]] equihash::Parameters parameters() const {
        const equihash::Parameters zcash;
        return equihash::Parameters(n.value_or(zcash.n()), k.value_or(zcash.k()), prefix);
    }
};

void run_equihash(const WagnerOptions& options);
void run_equihash_verify(const WagnerOptions& options);

}  // namespace lanewise::cli
