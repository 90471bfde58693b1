// The files of `openssl enc -aes-N-ctr -pbkdf2`: the magic, a salt, and then the ciphertext.
#pragma once

#include "lanewise/aes.hpp"

namespace lanewise::aes::openssl_enc {

inline constexpr std::string_view magic = "Salted__";
inline constexpr size_t salt_bytes = 8;
inline constexpr uint64_t default_iterations = 10'000;

struct KeyAndIv {
    SecretBytes key;
    std::array<uint8_t, block_bytes> iv;
};

/// By PBKDF2 with HMAC-SHA256.
[[nodiscard]] KeyAndIv derive(ByteView passphrase, ByteView salt, uint64_t iterations, size_t key_bytes);

}  // namespace lanewise::aes::openssl_enc
