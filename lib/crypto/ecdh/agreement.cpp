// Commit and reveal. The thesis adds the two shares, so a peer that echoes both messages forces a seed of
// zero. Here a commitment names its role, and the shares are hashed.
#include <algorithm>

#include "base/append.hpp"
#include "base/ct.hpp"
#include "base/fail.hpp"
#include "base/sodium.hpp"
#include "lanewise/ecdh.hpp"

namespace lanewise::ecdh {
namespace {

/// Only the context has no fixed length.
Digest hash(std::initializer_list<ByteView> parts) {
    const auto input = concatenate<SecretBytes>(parts);
    Digest digest{};
    crypto_hash_sha256(digest.data(), input.data(), input.size());
    ct::declassify(digest.data(), digest.size());  // Commitments and seeds are sent in the clear.
    return digest;
}

}  // namespace

Digest commitment(Role role, ByteView context, Share share) {
    return hash({as_bytes("curvegen-commit-1"), std::array{static_cast<uint8_t>(role)}, context, share});
}

Digest agreed_seed(Role own_role, ByteView context, Share own_share, const Digest& peer_commitment,
                   Share peer_share) {
    const bool first = own_role == Role::a;
    if (commitment(first ? Role::b : Role::a, context, peer_share) != peer_commitment) {
        fail(Fault::rejected, "the peer's share is not the one that it committed to");
    }
    return hash({as_bytes("curvegen-seed-1"), context, first ? own_share : peer_share,
                 first ? peer_share : own_share});
}

}  // namespace lanewise::ecdh
