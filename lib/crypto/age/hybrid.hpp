// Three-way hybrid keys: a code-based KEM joined to X-Wing. lanewise-age(5) has the construction and its
// reasons.
#pragma once

#include "crypto/age/suite.hpp"

namespace lanewise::age {

using Fingerprint = std::array<uint8_t, 32>;

/// Lines of a public key file that begin so hold the key that the recipient above them names.
inline constexpr std::string_view key_block_prefix = "#:";

class HybridRecipient : public Recipient {
public:
    /// `key` is the suite's number, its public key, and X-Wing's. Throws Error if it is malformed.
    HybridRecipient(const Family& family, Bytes key);

    [[nodiscard]] Stanza wrap(const FileKey& key, const RandomSource& random) const override;
    [[nodiscard]] Protection protection() const override { return Protection::post_quantum; }
    [[nodiscard]] std::string name() const override;
    [[nodiscard]] std::string file() const override;

    [[nodiscard]] const Fingerprint& fingerprint() const { return fingerprint_; }

    /// The suite's number and the fingerprint: what `name` encodes.
    [[nodiscard]] Bytes short_form() const;

private:
    [[nodiscard]] ByteView kem_key() const;

    const Suite& suite_;
    Bytes key_;
    Fingerprint fingerprint_{};
};

/// From the data of either form of a secret key. Throws Error if it is malformed.
[[nodiscard]] IdentityPtr hybrid_identity(const Family& family, ByteView data);

}  // namespace lanewise::age
