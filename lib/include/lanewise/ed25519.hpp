// Ed25519 and Ed25519ph (RFC 8032). The time of signing depends on no secret, and only on a message's length.
// A call needs up to 64 KiB of stack.
#pragma once

#include "lanewise/random.hpp"
#include "lanewise/stream.hpp"

namespace lanewise::ed25519 {

using PublicKey = std::array<std::uint8_t, 32>;
using Signature = std::array<std::uint8_t, 64>;
using KeyView = std::span<const std::uint8_t, 32>;
using SignatureView = std::span<const std::uint8_t, 64>;

enum class Scheme {
    pure,       ///< Ed25519.
    prehashed,  ///< Ed25519ph, with an empty context.
};

/// It derives its own public key, since signing under a wrong one would reveal the secret.
class SecretKey {
public:
    /// From 32 secret, random bytes.
    explicit SecretKey(KeyView seed);

    [[nodiscard]] const Secret<32>& seed() const { return seed_; }
    [[nodiscard]] const PublicKey& public_key() const { return public_key_; }

    /// The message must not change meanwhile, so do not pass a mapping of a file that others can write.
    [[nodiscard]] Signature sign(ByteView message) const;

    /// Ed25519 reads a message twice, so `from_start` is called twice. Throws Error if the readings differ.
    [[nodiscard]] Signature sign(const std::function<Source&()>& from_start) const;

    /// Ed25519ph reads it once.
    [[nodiscard]] Signature sign_prehashed(Source& message) const;

    /// The scalar of the X25519 key with the same point.
    [[nodiscard]] Secret<32> to_x25519() const;

private:
    Secret<32> seed_;
    Secret<64> expanded_;
    PublicKey public_key_;
};

/// The X25519 key with the same point. Throws Error unless the key is canonical and has prime order.
[[nodiscard]] PublicKey to_x25519(KeyView public_key);

/// For arrays of 32 bytes an item. Throws Error if they differ in size.
void public_key_batch(ByteSpan public_keys, ByteView seeds);

/// Implementations disagree on signatures that no honest signer makes.
enum class Rule {
    /// That of libsodium 1.0.18: both points are canonical and not of low order, and the equation is exact.
    libsodium,
    /// That of ZIP 215: both points are on the curve, and the equation holds when it is multiplied by 8. It
    /// accepts all that the other does, and more.
    cofactored,
};

/// All but the first mean no.
enum class Verdict : std::uint8_t {
    valid,
    mismatch,
    s_not_reduced,
    key_off_curve,
    key_not_canonical,
    key_low_order,
    r_off_curve,
    r_not_canonical,
    r_low_order,
};

/// A clause, such as "the public key is not on the curve".
[[nodiscard]] std::string_view to_string(Verdict verdict);

struct SignedMessage {
    KeyView public_key;
    SignatureView signature;
    ByteView message;
};

[[nodiscard]] Verdict verify(const SignedMessage& signed_message, Rule rule = Rule::libsodium);

/// Reads the message once.
[[nodiscard]] Verdict verify(KeyView public_key, SignatureView signature, Source& message,
                             Scheme scheme = Scheme::pure, Rule rule = Rule::libsodium);

/// What `verify` says of each. It starts no thread. Under the cofactored rule many signatures are checked in
/// one random sum, which is faster, and errs with a chance of 2^-128.
/// Whoever can predict `random` can get forgeries through that sum.
[[nodiscard]] std::vector<Verdict> verify_many(std::span<const SignedMessage> items,
                                               Rule rule = Rule::libsodium,
                                               const RandomSource& random = system_random);

}  // namespace lanewise::ed25519
