// The symmetric half of the McBits and QcBits schemes: Salsa20, then Poly1305, under a key that is used once.
#pragma once

#include "base/compiler.hpp"
#include "base/sodium.hpp"
#include "lanewise/bytes.hpp"

namespace lanewise::aead {

struct Dem {
    static constexpr size_t tag_bytes = crypto_onetimeauth_poly1305_BYTES;

    /// What a scheme says to a wrong key, a wrong tag and a decoding failure alike.
    static constexpr std::string_view refusal = "it was not sealed for this key, or it has been changed";

    /// That of the cipher, then that of the authenticator.
    Secret<64> keys;

    Dem() { require_sodium(); }

    /// `out` is the start of `in`, or apart from it.
    void add_stream(uint8_t* out, ByteView in) const {
        constexpr std::array<uint8_t, crypto_stream_salsa20_NONCEBYTES> nonce{};
        if (!in.empty()) {
            crypto_stream_salsa20_xor(out, in.data(), in.size(), nonce.data(), keys.data());
        }
    }

    [[nodiscard]] Secret<tag_bytes> tag(ByteView data) const {
        Secret<tag_bytes> result;
        crypto_onetimeauth_poly1305(result.data(), data.data(), data.size(),
                                    keys.data() + crypto_stream_salsa20_KEYBYTES);
        return result;
    }
};

}  // namespace lanewise::aead
