// What the readers of key files share with the key store and the tools.
#pragma once

#include "crypto/age/suite.hpp"

namespace lanewise::age {

inline constexpr size_t max_recipient_file_bytes = size_t{256} << 20;
inline constexpr size_t max_identity_file_bytes = size_t{16} << 20;

/// Finds the key that the data of a short hybrid recipient names, or throws Error.
using KeyLookup = RecipientPtr (*)(const Family& family, ByteView short_form);

/// Whether the text begins as a secret key of any kind does.
[[nodiscard]] bool looks_secret(std::string_view text);

/// Whether the first line that is no comment looks like a secret key in the clear.
[[nodiscard]] bool begins_with_secret_key(ByteView file);

/// Looks in the key store.
[[nodiscard]] RecipientPtr find_stored_key(const Family& family, ByteView short_form);

/// As the public function, but with a choice of where a short recipient without a key block is looked up.
[[nodiscard]] std::vector<RecipientPtr> parse_recipient_file(ByteView file, std::string_view name,
                                                             KeyLookup lookup);

}  // namespace lanewise::age
