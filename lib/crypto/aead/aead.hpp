// ChaCha20-Poly1305 (RFC 8439) without associated data. Time depends on lengths only.
#pragma once

#include "base/compiler.hpp"
#include "lanewise/backend.hpp"
#include "lanewise/bytes.hpp"

namespace lanewise::aead {

inline constexpr size_t tag_bytes = 16;

using Key = Secret<32>;
using Nonce = std::array<uint8_t, 12>;

/// Writes the ciphertext and then the tag: tag_bytes more than the input, which `out` must not overlap.
void seal(ByteSpan out, const Key& key, const Nonce& nonce, ByteView plaintext);

/// The reverse, for an input of at least tag_bytes. If the tag is wrong, returns false and leaves zeros.
[[nodiscard]] bool open(ByteSpan out, const Key& key, const Nonce& nonce, ByteView sealed);

/// The original ChaCha20, with a nonce of zero and a counter of 64 bits, from that block on.
void keystream(ByteSpan out, const Key& key, uint64_t first_block);

/// The back end whose kernels `seal` and `open` use. The portable one is libsodium.
[[nodiscard]] Backend backend();

}  // namespace lanewise::aead
