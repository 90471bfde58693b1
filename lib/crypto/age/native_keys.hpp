// age's own kinds of key. Each function takes the data of a Bech32 string, and throws Error if it is no key.
#pragma once

#include "lanewise/age.hpp"

namespace lanewise::age {

inline constexpr std::string_view x25519_recipient_prefix = "age1";
inline constexpr std::string_view x25519_identity_prefix = "AGE-SECRET-KEY-1";
inline constexpr std::string_view xwing_recipient_prefix = "age1pq1";
inline constexpr std::string_view xwing_identity_prefix = "AGE-SECRET-KEY-PQ-1";

inline constexpr std::string_view xwing_type = "mlkem768x25519";
inline constexpr std::string_view scrypt_type = "scrypt";

[[nodiscard]] RecipientPtr x25519_recipient(ByteView data);
[[nodiscard]] IdentityPtr x25519_identity(ByteView data);
[[nodiscard]] RecipientPtr xwing_recipient(ByteView data);
[[nodiscard]] IdentityPtr xwing_identity(ByteView data);

}  // namespace lanewise::age
