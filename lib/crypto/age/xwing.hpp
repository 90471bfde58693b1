// X-Wing, the KEM made of ML-KEM-768 and X25519 (draft-connolly-cfrg-xwing-kem).
#pragma once

#include "crypto/age/primitives.hpp"
#include "lanewise/mlkem.hpp"

namespace lanewise::age::xwing {

inline constexpr size_t public_key_bytes = mlkem768::public_key_bytes + 32;
inline constexpr size_t ciphertext_bytes = mlkem768::ciphertext_bytes + 32;

using PublicKey = std::array<uint8_t, public_key_bytes>;
using PublicKeyView = std::span<const uint8_t, public_key_bytes>;

/// Throws Error unless both halves are fit to encrypt to.
void check_public_key(PublicKeyView key);

/// Draws ML-KEM's message, then the X25519 scalar.
[[nodiscard]] Secret<32> encapsulate(std::span<uint8_t, ciphertext_bytes> ciphertext, PublicKeyView key,
                                     const RandomSource& random);

class SecretKey {
public:
    explicit SecretKey(std::span<const uint8_t, 32> seed);

    [[nodiscard]] PublicKey public_key() const;

    /// Throws Error if the X25519 half has a low order.
    [[nodiscard]] Secret<32> decapsulate(std::span<const uint8_t, ciphertext_bytes> ciphertext) const;

private:
    explicit SecretKey(const Secret<96>& expanded);

    mlkem768::SecretKey lattice_;
    Secret<32> scalar_;
    Point point_;
};

}  // namespace lanewise::age::xwing
