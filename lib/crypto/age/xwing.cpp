#include "crypto/age/xwing.hpp"

#include "lanewise/sha3.hpp"

namespace lanewise::age::xwing {
namespace {

Secret<32> combine(ByteView lattice_secret, ByteView curve_secret, PointView ephemeral, PointView recipient) {
    Secret<32> secret;
    sha3::sha3_256(secret.span(),
                   {lattice_secret, curve_secret, ephemeral, recipient, as_bytes(R"(\.//^\)")});
    return secret;
}

Secret<96> expand(ByteView seed) {
    Secret<96> expanded;
    sha3::shake256(expanded, {seed});
    return expanded;
}

}  // namespace

void check_public_key(PublicKeyView key) {
    mlkem768::check_public_key(key.first<mlkem768::public_key_bytes>());
    check_x25519_point(key.last<32>());
}

Secret<32> encapsulate(std::span<uint8_t, ciphertext_bytes> ciphertext, PublicKeyView key,
                       const RandomSource& random) {
    const Secret<32> lattice_secret = mlkem768::encapsulate(ciphertext.first<mlkem768::ciphertext_bytes>(),
                                                            key.first<mlkem768::public_key_bytes>(), random);
    Secret<32> scalar;
    random(scalar);
    const Point ephemeral = x25519_public(scalar);
    std::ranges::copy(ephemeral, ciphertext.last<32>().begin());
    return combine(lattice_secret, x25519(scalar, key.last<32>()), ephemeral, key.last<32>());
}

SecretKey::SecretKey(std::span<const uint8_t, 32> seed) : SecretKey(expand(seed)) {}

SecretKey::SecretKey(const Secret<96>& expanded)
    : lattice_(expanded.span().first<64>()),
      scalar_(expanded.span().last<32>()),
      point_(x25519_public(scalar_)) {}

PublicKey SecretKey::public_key() const {
    PublicKey key{};
    std::ranges::copy(point_, std::ranges::copy(lattice_.public_key(), key.begin()).out);
    return key;
}

Secret<32> SecretKey::decapsulate(std::span<const uint8_t, ciphertext_bytes> ciphertext) const {
    const PointView ephemeral = ciphertext.last<32>();
    return combine(lattice_.decapsulate(ciphertext.first<mlkem768::ciphertext_bytes>()),
                   x25519(scalar_, ephemeral), ephemeral, point_);
}

}  // namespace lanewise::age::xwing
