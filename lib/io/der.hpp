// The part of ASN.1's distinguished encoding that keys need. Time depends on tags and lengths, not on
// contents.
#pragma once

#include <string>

#include "base/compiler.hpp"
#include "lanewise/bytes.hpp"

namespace lanewise::io::der {

enum class Tag : uint8_t {
    integer = 0x02,
    bit_string = 0x03,
    octet_string = 0x04,
    oid = 0x06,
    sequence = 0x30,
    second_implicit = 0x81,
    first_option = 0xa0,
    second_option = 0xa1,
};

/// Reads one element after another. It never descends by itself, so nesting costs nothing. Each function
/// throws Error, which names `what`, if the next element is missing, malformed or of another type.
class Reader {
public:
    explicit Reader(ByteView bytes) : rest_(bytes) {}

    [[nodiscard]] bool has(Tag tag) const { return !rest_.empty() && rest_[0] == static_cast<uint8_t>(tag); }

    /// What has not been read.
    [[nodiscard]] ByteView rest() const { return rest_; }

    ByteView content(Tag tag, std::string_view what);
    Reader enter(Tag tag, std::string_view what) { return Reader(content(tag, what)); }

    /// The big-endian bytes of an integer that is not negative.
    ByteView natural(std::string_view what);

    /// A bit string of whole bytes.
    ByteView bits(std::string_view what, Tag tag = Tag::bit_string);

    /// With dots.
    std::string oid(std::string_view what);

    /// Throws Error if anything is left.
    void finish(std::string_view what) const;

private:
    ByteView rest_;
};

/// Whether it begins as a private key of PKCS #8 or SEC 1 does.
[[nodiscard]] bool is_private_key(ByteView bytes);

/// An element whose content is the parts in turn.
[[nodiscard]] SecretBytes element(Tag tag, std::initializer_list<ByteView> parts);

/// From big-endian bytes without leading zeros.
[[nodiscard]] SecretBytes natural(ByteView bytes);
[[nodiscard]] SecretBytes bits(ByteView bytes);
[[nodiscard]] SecretBytes oid(std::string_view dotted);

}  // namespace lanewise::io::der
