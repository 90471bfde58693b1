// The flags of simplest-ot, and its four roles.
#pragma once

#include <memory>
#include <vector>

#include "lanewise/ot.hpp"
#include "ot/channel.hpp"

namespace lanewise::transfer {

struct Options {
    std::vector<std::string> files;
    std::string listen;
    std::string connect;
    std::string choice_file;
    std::string output = "-";
    std::string keys;
    std::string context;
    std::string timeout;
    std::string max_size = "4G";
    std::optional<uint64_t> transfers;
    std::optional<uint64_t> choices;
    bool stdio = false;
    bool random = false;
    bool uniform = false;
    bool confirm = false;
    bool force = false;
    bool quiet = false;

    /// Throws if these files clash with each other, with a secret key, or with --stdio.
    void check_paths(const std::vector<std::string>& inputs, const std::string& written) const;

    [[nodiscard]] std::unique_ptr<Channel> open_channel(bool sending) const;
};

/// Such as "1 of 3 files" or "--random -m 128 -n 2".
[[nodiscard]] std::string describe(const ot::Terms& terms);

void send_files(const Options& options);
void receive_file(const Options& options);
void send_random(const Options& options);
void receive_random(const Options& options);

}  // namespace lanewise::transfer
