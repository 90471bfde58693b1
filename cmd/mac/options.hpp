// What auth256 has been asked to do.
#pragma once

#include "sums/run.hpp"

namespace lanewise::cli {

struct MacOptions : SumOptions {
    std::string key_file;
    std::string mode = "file";
    std::string nonce;
    std::string pad_file;
    std::optional<std::uint64_t> layout;
    std::optional<std::uint64_t> threads;
    bool keygen = false;

    [[nodiscard]] std::vector<std::string> inputs() const {
        std::vector<std::string> all = operands;
        all.insert(all.end(), {key_file, pad_file});
        return all;
    }
};

/// Writes the tags of the operands, or checks those that they list.
void run_mac(const MacOptions& options);

}  // namespace lanewise::cli
