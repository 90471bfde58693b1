// Base64 with the standard alphabet (RFC 4648). Each byte string has one encoding, and no other is accepted.
#pragma once

#include <optional>

#include "base/compiler.hpp"
#include "lanewise/bytes.hpp"

namespace lanewise::io {

enum class Padding { none, required };

// These two take a time that depends on lengths only.
[[nodiscard]] SecretBytes to_base64(ByteView bytes, Padding padding);
[[nodiscard]] std::optional<SecretBytes> from_base64(std::string_view text, Padding padding);

/// A full line, for public data in bulk.
inline constexpr size_t base64_line_bytes = 48;
inline constexpr size_t base64_line_chars = 64;

void encode_base64_line_vartime(char* text, const uint8_t* bytes);

/// Returns false unless all 64 characters are of the alphabet, which '=' is not.
[[nodiscard]] bool decode_base64_line_vartime(uint8_t* bytes, const char* text);

/// Appends padded base64 in lines of 64 characters, each with `prefix` before it and LF after.
void append_base64_lines_vartime(Bytes& text, ByteView bytes, std::string_view prefix = {});

/// Padded base64 with no line breaks.
[[nodiscard]] std::optional<Bytes> from_base64_vartime(std::string_view text);

}  // namespace lanewise::io
