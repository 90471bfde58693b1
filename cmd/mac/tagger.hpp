// From auth256's flags to the MAC of a file.
#pragma once

#include "io/buffered_reader.hpp"
#include "io/input_file.hpp"
#include "lanewise/auth256.hpp"
#include "mac/options.hpp"

namespace lanewise::cli {

class Tagger {
public:
    /// Throws Error if the flags do not suit the mode, or the key is bad.
    explicit Tagger(const MacOptions& options);

    /// Whether it has a pad, which must serve only one message.
    [[nodiscard]] bool is_one_time() const { return !file_key_; }

    /// Throws Error of Fault::system if the file cannot be read.
    [[nodiscard]] auth256::Mac read(const std::string& path);

    /// Finishing reads the last of a raw key, so errors of both get that file's name here.
    template <class Action>
    auto blaming_key(Action action) {
        return raw_file_ ? located(raw_file_->name(), action) : action();
    }

private:
    [[nodiscard]] auth256::Mac begin();

    const MacOptions& options_;
    auth256::Nonce nonce_{};
    SecretBytes secret_;  // The key of `wc`, or the pad of `raw`.
    std::optional<auth256::FileKey> file_key_;
    std::optional<io::InputFile> raw_file_;
    std::optional<io::BufferedReader> raw_key_;
};

}  // namespace lanewise::cli
