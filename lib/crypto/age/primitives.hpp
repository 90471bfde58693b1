// The small constructions that age's stanzas share.
#pragma once

#include "base/fail.hpp"
#include "crypto/aead/aead.hpp"
#include "lanewise/age.hpp"

namespace lanewise::age {

using Point = std::array<uint8_t, 32>;
using PointView = std::span<const uint8_t, 32>;

/// HMAC-SHA-256 of the concatenated parts.
[[nodiscard]] Secret<32> hmac(ByteView key, std::initializer_list<ByteView> parts);

/// The first 32 bytes of HKDF-SHA-256 (RFC 5869).
[[nodiscard]] Secret<32> hkdf(ByteView secret, ByteView salt, std::string_view info);

[[nodiscard]] Point x25519_public(const Secret<32>& scalar);

/// Throws Error if the point has a low order, which makes the result zero.
[[nodiscard]] Secret<32> x25519(const Secret<32>& scalar, PointView point);

/// Throws as x25519 would.
void check_x25519_point(PointView point);

/// A stanza whose one argument is `share` in base64, and whose body is the file key sealed under `key`.
[[nodiscard]] Stanza make_stanza(std::string_view type, ByteView share, const FileKey& file_key,
                                 const aead::Key& key, const aead::Nonce& nonce = {});

/// Returns read(), and reports a complaint from it as a fault of the stanza.
template <class Read>
auto in_stanza(const Stanza& stanza, Read read) {
    return located(fmt::format("malformed {} stanza", stanza.type), read);
}

/// The bytes of the first argument. Throws Error unless they are `size`, the stanza has that many arguments,
/// and its body is as long as a sealed file key.
[[nodiscard]] SecretBytes read_share(const Stanza& stanza, size_t size, size_t arguments = 1);

/// The file key of a stanza that read_share has passed, if `key` opens it.
[[nodiscard]] std::optional<FileKey> open_body(const Stanza& stanza, const aead::Key& key,
                                               const aead::Nonce& nonce = {});

}  // namespace lanewise::age
