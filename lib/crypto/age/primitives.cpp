#include "crypto/age/primitives.hpp"

#include "base/ct.hpp"
#include "base/fail.hpp"
#include "base/scratch.hpp"
#include "base/sodium.hpp"
#include "io/base64.hpp"
#include "lanewise/x25519.hpp"

namespace lanewise::age {
namespace {

constexpr size_t body_bytes = FileKey::size() + aead::tag_bytes;

}  // namespace

Secret<32> hmac(ByteView key, std::initializer_list<ByteView> parts) {
    require_sodium();
    const uint8_t nothing = 0;
    crypto_auth_hmacsha256_state state;
    crypto_auth_hmacsha256_init(&state, key.empty() ? &nothing : key.data(), key.size());
    for (const ByteView part : parts) {
        crypto_auth_hmacsha256_update(&state, part.data(), part.size());
    }
    Secret<32> mac;
    crypto_auth_hmacsha256_final(&state, mac.data());
    wipe_objects(state);
    return mac;
}

Secret<32> hkdf(ByteView secret, ByteView salt, std::string_view info) {
    return hmac(hmac(salt, {secret}), {as_bytes(info), as_bytes("\x01")});
}

Point x25519_public(const Secret<32>& scalar) {
    return lanewise::x25519::public_key(scalar.span());
}

Secret<32> x25519(const Secret<32>& scalar, PointView point) {
    Secret<32> shared;
    if (!lanewise::x25519::multiply(shared.span(), scalar.span(), point)) {
        fail(Fault::bad_input, "the X25519 key is a point of low order");
    }
    return shared;
}

void check_x25519_point(PointView point) {
    (void)x25519(Secret<32>(), point);
}

Stanza make_stanza(std::string_view type, ByteView share, const FileKey& file_key, const aead::Key& key,
                   const aead::Nonce& nonce) {
    Stanza stanza = {.type = std::string(type),
                     .arguments = {std::string(as_text(io::to_base64(share, io::Padding::none)))},
                     .body = SecretBytes(body_bytes)};
    aead::seal(stanza.body, key, nonce, file_key);
    return stanza;
}

SecretBytes read_share(const Stanza& stanza, size_t size, size_t arguments) {
    if (stanza.arguments.size() != arguments) {
        fail(Fault::bad_input, "it has {} arguments after its type, not {}", stanza.arguments.size(),
             arguments);
    }
    std::optional<SecretBytes> share = io::from_base64(stanza.arguments[0], io::Padding::none);
    if (!share || share->size() != size) {
        fail(Fault::bad_input, "its argument is not {} bytes in base64", size);
    }
    if (stanza.body.size() != body_bytes) {
        fail(Fault::bad_input, "its body has {} bytes, not {}", stanza.body.size(), body_bytes);
    }
    return std::move(*share);
}

std::optional<FileKey> open_body(const Stanza& stanza, const aead::Key& key, const aead::Nonce& nonce) {
    FileKey file_key;
    if (!aead::open(file_key, key, nonce, stanza.body)) {
        return std::nullopt;
    }
    return file_key;
}

}  // namespace lanewise::age
