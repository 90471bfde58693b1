// Diffie-Hellman on any elliptic curve over a prime field, and agreement on the seed of a fresh one. Time and
// memory addresses do not depend on a scalar. Nothing here authenticates the peer. Link with -lgmp.
#pragma once

#include "lanewise/bytes.hpp"
#include "lanewise/random.hpp"

namespace lanewise::curves {
struct Group;
}

namespace lanewise::ecdh {

/// A scalar is big-endian, as long as the order, and from 1 to the order less one. Points are as in SEC 1.
/// Each function throws Error if its input is not so.
class Domain {
public:
    /// From the parameters of SEC 1, in DER. Throws Error if the curve is not valid, is anomalous, or has an
    /// embedding degree below 20. It does not refuse a curve for being small.
    explicit Domain(ByteView parameters);

    /// For the library's own use: the group is valid.
    explicit Domain(curves::Group group);

    [[nodiscard]] SecretBytes generate_scalar(const RandomSource& random = system_random) const;

    /// Uncompressed.
    [[nodiscard]] Bytes public_point(ByteView scalar) const;

    /// The x of the shared point, as long as p. Hash it, with the transcript, before use as a key. The peer's
    /// point must be on the curve and in the generator's group.
    [[nodiscard]] SecretBytes derive(ByteView scalar, ByteView peer_point) const;

    [[nodiscard]] const curves::Group& group() const { return *group_; }

private:
    std::shared_ptr<const curves::Group> group_;
};

// Each party draws a share and sends its commitment. Only when it has the other's commitment does it send its
// share. The context is what both must agree on, such as curvegen::encode of the options. The party that
// reveals last sees the seed first and may walk away, so limit retries.

enum class Role : std::uint8_t { a = 'a', b = 'b' };

inline constexpr std::size_t share_bytes = 32;
using Share = std::span<const std::uint8_t, share_bytes>;
using Digest = std::array<std::uint8_t, 32>;

[[nodiscard]] Digest commitment(Role role, ByteView context, Share share);

/// Throws Error with Fault::rejected unless the peer, in the other role, has committed to its share.
[[nodiscard]] Digest agreed_seed(Role own_role, ByteView context, Share own_share,
                                 const Digest& peer_commitment, Share peer_share);

}  // namespace lanewise::ecdh
