// ML-KEM-768 (FIPS 203). A secret key is kept as its 64-byte seed, d then z. All is constant-time.
#pragma once

#include "lanewise/bytes.hpp"
#include "lanewise/random.hpp"

namespace lanewise::mlkem768 {

inline constexpr std::size_t seed_bytes = 64;
inline constexpr std::size_t public_key_bytes = 1184;
inline constexpr std::size_t ciphertext_bytes = 1088;

using PublicKeyView = std::span<const std::uint8_t, public_key_bytes>;
using SharedSecret = Secret<32>;

/// Throws Error unless every coefficient of the key is reduced.
void check_public_key(PublicKeyView public_key);

/// Writes a ciphertext and returns its secret. Checks the key, and draws 32 bytes.
[[nodiscard]] SharedSecret encapsulate(std::span<std::uint8_t, ciphertext_bytes> ciphertext,
                                       PublicKeyView public_key, const RandomSource& random = system_random);

class SecretKey {
public:
    explicit SecretKey(std::span<const std::uint8_t, seed_bytes> seed);

    [[nodiscard]] PublicKeyView public_key() const { return public_key_; }

    /// The secret of a ciphertext. A forged one gives an unrelated secret, and no sign of failure.
    [[nodiscard]] SharedSecret decapsulate(std::span<const std::uint8_t, ciphertext_bytes> ciphertext) const;

private:
    std::array<std::uint8_t, public_key_bytes> public_key_{};
    Secret<1152> vector_;
    Secret<32> rejection_seed_;
};

}  // namespace lanewise::mlkem768
