// The file of a party's random keys.
#pragma once

#include "io/output_file.hpp"
#include "lanewise/ot.hpp"

namespace lanewise::transfer {

/// One JSON object with a transfer on each line, which it writes as they come. Time and size depend on no key
/// and no choice.
class KeyList {
public:
    KeyList(const std::string& path, bool force) : out_(path, {.secret = true, .replace = force}) {}

    void begin(std::string_view role, const ot::Terms& terms, const ot::Digest& session);

    /// The sender's, with n keys for each transfer.
    void add(ByteView keys);

    /// The receiver's.
    void add(ByteView keys, std::span<const std::uint32_t> choices);

    void commit();

private:
    void begin_line();
    void add_key(ByteView key);
    void flush();

    io::OutputFile out_;
    SecretBytes text_;
    std::uint32_t options_ = 0;
    bool is_empty_ = true;
};

}  // namespace lanewise::transfer
