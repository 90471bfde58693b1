// The single operations of the public headers, by a design that the caller names: for tests and benchmarks.
#pragma once

#include "crypto/curve25519/kernels.hpp"
#include "lanewise/ed25519.hpp"
#include "lanewise/x25519.hpp"

namespace lanewise::x25519 {

[[nodiscard]] PublicKey public_key(const curve25519::Design& design, KeyView scalar);
[[nodiscard]] bool multiply(const curve25519::Design& design, std::span<uint8_t, 32> out, KeyView scalar,
                            KeyView u);

}  // namespace lanewise::x25519

namespace lanewise::ed25519 {

[[nodiscard]] Verdict verify(const curve25519::Design& design, const SignedMessage& signed_message,
                             Rule rule);

}  // namespace lanewise::ed25519
