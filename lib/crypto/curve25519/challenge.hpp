// The hashes that signing and verifying share (RFC 8032, section 5.1).
#pragma once

#include "crypto/curve25519/scalars.hpp"
#include "crypto/sha2/sha512.hpp"
#include "io/input_file.hpp"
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

/// What Ed25519ph signs in the place of the message.
[[nodiscard]] inline Secret<64> prehash(Source& message) {
    sha2::Sha512 hash;
    io::drain(message, [&](ByteView piece) { hash.absorb(piece); });
    return hash.finish();
}

}  // namespace lanewise::ed25519
