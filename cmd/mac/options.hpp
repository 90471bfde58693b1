// What auth256 has been asked to do.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace lanewise::cli {

struct MacOptions {
    std::vector<std::string> operands;
    std::string output = "-";
    std::string key_file;
    std::string mode = "file";
    std::string nonce;
    std::string pad_file;
    std::optional<std::uint64_t> layout;
    std::optional<std::uint64_t> threads;
    bool keygen = false;
    bool check = false;
    bool json = false;
    bool force = false;
    bool quiet = false;

    [[nodiscard]] std::vector<std::string> inputs() const {
        std::vector<std::string> all = operands;
        all.insert(all.end(), {key_file, pad_file});
        return all;
    }
};

/// Writes the tags of the operands, or checks those that they list.
void run_mac(const MacOptions& options);

}  // namespace lanewise::cli
