// The hashes that signing and verifying share (RFC 8032, section 5.1).
#pragma once

#include <functional>

#include "crypto/curve25519/scalars.hpp"
#include "crypto/sha2/sha512.hpp"
#include "lanewise/ed25519.hpp"

namespace lanewise::ed25519 {

/// A hash to a scalar, of the scheme's prefix, the parts, and whatever is absorbed later.
class ScalarHash : public sha2::Sha512 {
public:
    ScalarHash(Scheme scheme, std::initializer_list<ByteView> parts) {
        if (scheme == Scheme::prehashed) {
            using namespace std::string_view_literals;
            absorb(as_bytes("SigEd25519 no Ed25519 collisions\x01\x00"sv));
        }
        for (const ByteView part : parts) {
            absorb(part);
        }
    }

    [[nodiscard]] curve25519::Number scalar() { return curve25519::reduce(finish().span()); }
};

/// Passes on all that the source has, piece by piece.
inline void drain(Source& source, const std::function<void(ByteView)>& take) {
    SecretBytes buffer(size_t{64} << 10);
    while (const size_t size = source.read(buffer)) {
        take(ByteView(buffer).first(size));
    }
}

/// What Ed25519ph signs in the place of the message.
[[nodiscard]] inline Secret<64> prehash(Source& message) {
    sha2::Sha512 hash;
    drain(message, [&](ByteView piece) { hash.absorb(piece); });
    return hash.finish();
}

}  // namespace lanewise::ed25519
