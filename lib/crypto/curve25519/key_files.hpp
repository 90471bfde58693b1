// Keys of X25519 and Ed25519 in files: those of RFC 8410, which OpenSSL uses, and the bare 32 bytes.
#pragma once

#include <optional>

#include "base/compiler.hpp"
#include "lanewise/bytes.hpp"

namespace lanewise::curve25519 {

enum class KeyType : uint8_t { x25519, ed25519 };
enum class KeyHalf : uint8_t { private_key, public_key };
enum class KeyFormat : uint8_t { pem, der, raw, hex, base64 };

struct Key {
    KeyType type;
    KeyHalf half;
    Secret<32> bytes;

    /// Of a private key.
    [[nodiscard]] Key public_half() const;
};

/// What a reader asks for. Bare bytes do not say what they are, and so need both.
struct WantedKey {
    std::optional<KeyType> type;
    std::optional<KeyHalf> half;
};

/// The one such key in a file of any format. Throws Error, which names the file.
[[nodiscard]] Key read_key(ByteView file, std::string_view name, WantedKey wanted);

[[nodiscard]] SecretBytes write_key(const Key& key, KeyFormat format);

}  // namespace lanewise::curve25519
