// Key files as OpenSSL writes them. Time depends on their layout, and not on the scalar.
#pragma once

#include "curves/curve.hpp"
#include "lanewise/ecdh.hpp"

namespace lanewise::ecdh {

struct PrivateKey {
    Domain domain;
    SecretBytes scalar;
    Bytes point;
};

struct PublicKey {
    curves::Curve curve;
    Bytes point;
};

/// Whether it begins as DER does, and as text hardly can. It reads only two bytes.
[[nodiscard]] bool is_der(ByteView file);

// Both are PEM, with explicit parameters: SEC 1's ECPrivateKey, and RFC 5480's SubjectPublicKeyInfo.
[[nodiscard]] SecretBytes write_private_key(const PrivateKey& key);
[[nodiscard]] SecretBytes write_public_key(const PrivateKey& key);

/// PEM or DER, of SEC 1 or PKCS #8. The curve is validated, and a stored point must belong to the scalar.
[[nodiscard]] PrivateKey read_private_key(ByteView file, std::string_view name);

/// PEM or DER. Nothing is validated.
[[nodiscard]] PublicKey read_public_key(ByteView file, std::string_view name);

/// The curves of a PEM or DER file of parameters or keys, of which there is at least one. None is validated.
[[nodiscard]] std::vector<curves::Curve> read_curves(ByteView file, std::string_view name);

}  // namespace lanewise::ecdh
