// The key files of auth256 and ct-aes, and their other short strings of bytes.
#pragma once

#include <string>

#include "lanewise/bytes.hpp"

namespace lanewise::cli {

/// The first line of a key that we write. To a reader it is a comment, so any file of hex serves as well.
inline constexpr std::string_view symmetric_key_heading = "# lanewise-symmetric-key/1";

/// Makes a random key.
void write_symmetric_key(const std::string& path, size_t size, bool force);

/// Hex or raw, of one of those sizes.
[[nodiscard]] SecretBytes read_symmetric_key(const std::string& path, std::initializer_list<size_t> sizes);

/// The public value of a flag, which may begin with 0x. With a size of 0, any but that is right.
[[nodiscard]] Bytes parse_hex_flag(std::string_view flag, std::string_view text, size_t size);

}  // namespace lanewise::cli
