// X25519 (RFC 7748). Scalars are any 32 secret bytes, and are clamped on use. Time depends on no secret.
// A call needs up to 64 KiB of stack.
#pragma once

#include "lanewise/bytes.hpp"

namespace lanewise::x25519 {

using PublicKey = std::array<std::uint8_t, 32>;
using KeyView = std::span<const std::uint8_t, 32>;

[[nodiscard]] PublicKey public_key(KeyView scalar);

/// The shared secret with the public key u. Hash it with both public keys before you use it as a key.
///
/// As with libsodium, u may be unreduced or on the twist, and its top bit is ignored. Returns false, and
/// leaves zeros, if u has low order. `out` may be one of the inputs.
[[nodiscard]] bool multiply(std::span<std::uint8_t, 32> out, KeyView scalar, KeyView u);

// The same for arrays of 32 bytes an item, with one item in each lane of a vector. Each throws Error if the
// arrays differ in size, and starts no thread.

void public_key_batch(ByteSpan public_keys, ByteView scalars);

/// Returns the indices, in order, of the points of low order. Those spoil no other result.
[[nodiscard]] std::vector<std::size_t> multiply_batch(ByteSpan out, ByteView scalars, ByteView points);

}  // namespace lanewise::x25519
