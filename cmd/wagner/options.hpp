// What wagner has been asked to do.
#pragma once

#include <cmath>

#include "analysis/wagner/toy.hpp"
#include "base/fail.hpp"
#include "lanewise/equihash.hpp"

namespace lanewise::cli {

struct WagnerOptions {
    std::string file = "-";
    std::string output = "-";
    std::string input;
    std::string nonce;
    std::string prefix = equihash::Parameters().prefix();
    std::string memory;
    std::string disk;
    std::string dir;
    std::string seed;
    std::string target;
    double most_seconds = INFINITY;
    std::optional<double> progress_seconds;
    std::vector<std::string> lists;
    std::optional<std::uint64_t> toy;
    std::optional<std::uint64_t> bits;
    std::optional<std::uint64_t> list_bits;
    std::optional<std::uint64_t> runs;
    std::optional<std::uint64_t> ranks;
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

    [[nodiscard]] wagner::Toy fsb_toy() const {
        const wagner::Toy chosen(toy.value_or(wagner::Toy::most));
        const size_t most = 3 * chosen.block_bits() - 2;
        if (list_bits && (*list_bits > most || *list_bits + 8 < most)) {
            fail(Fault::bad_input, "--list-bits: toy-{} takes from {} to {}", chosen.block_bits(), most - 8,
                 most);
        }
        return chosen;
    }
};

void run_fsb(const WagnerOptions& options);
void run_fsb_verify(const WagnerOptions& options);
void run_fsb_collide(const WagnerOptions& options);
void run_xor(const WagnerOptions& options);
void run_plan(const WagnerOptions& options);
void run_equihash(const WagnerOptions& options);
void run_equihash_verify(const WagnerOptions& options);

}  // namespace lanewise::cli
