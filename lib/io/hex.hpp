// Hexadecimal. Time does not depend on the digits.
#pragma once

#include <optional>
#include <string>

#include "base/ct.hpp"
#include "lanewise/bytes.hpp"

namespace lanewise::io {

/// In lower case.
[[nodiscard]] std::string to_hex(ByteView bytes);

/// The same, for a secret.
void append_hex(SecretBytes& text, ByteView bytes);

/// Without any "0x" or "0X" at the start. Time depends on the first two characters.
[[nodiscard]] std::string_view without_hex_prefix(std::string_view text);

/// The value of a digit of either case. For any other character, all bits are set.
LANEWISE_INLINE uint64_t hex_digit(uint64_t c) {
    const uint64_t letter = ct::range_mask(c | 0x20, 'a', 'f');
    return ((c + (letter & 9)) & 15) | ~(letter | ct::range_mask(c, '0', '9'));
}

/// Nothing, unless the text is an even number of digits of either case.
[[nodiscard]] std::optional<SecretBytes> from_hex(std::string_view text);

/// The `size` bytes of a key or seed file: hex text, which may have "0x", spaces and comments, or else the
/// raw bytes. Throws Error if it holds another number of them.
[[nodiscard]] SecretBytes parse_key_material(ByteView file, size_t size);

/// The same for any of several sizes. A file that could be either is hex.
[[nodiscard]] SecretBytes parse_key_material(ByteView file, std::initializer_list<size_t> sizes);

}  // namespace lanewise::io
