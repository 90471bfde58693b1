// Passphrases: from a file descriptor for scripts, from the terminal for people, and never from an argument.
#pragma once

#include "lanewise/bytes.hpp"
#include "support/command.hpp"

namespace lanewise::cli {

class Passphrases {
public:
    /// Declares --passphrase-fd.
    Option declare(Command command);

    [[nodiscard]] bool scripted() const { return fd_.has_value(); }

    /// Reads the descriptor's first line, if there is one to read. Call it before reading any input, which
    /// may follow on the same descriptor. Throws if writing to `output` would destroy the passphrase's file.
    void prepare(const std::string& output);

    /// The passphrase of `what`.
    [[nodiscard]] SecretBytes existing(std::string_view what) const;

    /// A passphrase to protect something new. A person types it twice.
    [[nodiscard]] SecretBytes fresh() const;

private:
    std::optional<std::uint64_t> fd_;
    SecretBytes given_;
};

}  // namespace lanewise::cli
