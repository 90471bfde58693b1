// Bech32 (BIP 173) without its limit on length. Time depends on the prefix and the length only.
#pragma once

#include "base/compiler.hpp"
#include "lanewise/bytes.hpp"

namespace lanewise::io {

/// `prefix` ends with the separator '1'. The text is in the case of its first letter.
[[nodiscard]] SecretBytes to_bech32(std::string_view prefix, ByteView data);

/// The data of a text that begins with `prefix` in either case. Throws Error, which does not quote the text.
[[nodiscard]] SecretBytes from_bech32(std::string_view prefix, std::string_view text);

}  // namespace lanewise::io
