// The X25519 and mlkem768x25519 stanzas of the age specification.
#include "crypto/age/native_keys.hpp"

#include "base/append.hpp"
#include "base/fail.hpp"
#include "crypto/age/xwing.hpp"
#include "io/bech32.hpp"

namespace lanewise::age {
namespace {

constexpr std::string_view x25519_type = "X25519";

template <size_t N>
std::span<const uint8_t, N> sized(ByteView data) {
    if (data.size() != N) {
        fail(Fault::bad_input, "the key has {} bytes, not {}", data.size(), N);
    }
    return data.first<N>();
}

aead::Key x25519_wrap_key(ByteView shared, PointView ephemeral, PointView recipient) {
    return hkdf(shared, concatenate<Bytes>({ephemeral, recipient}), "age-encryption.org/v1/X25519");
}

class X25519Recipient : public Recipient {
public:
    explicit X25519Recipient(PointView point) {
        check_x25519_point(point);
        std::ranges::copy(point, point_.begin());
    }

    [[nodiscard]] Stanza wrap(const FileKey& key, const RandomSource& random) const override {
        Secret<32> scalar;
        random(scalar);
        const Point ephemeral = x25519_public(scalar);
        return make_stanza(x25519_type, ephemeral, key,
                           x25519_wrap_key(x25519(scalar, point_), ephemeral, point_));
    }

    [[nodiscard]] Protection protection() const override { return Protection::classical; }

    [[nodiscard]] std::string name() const override {
        return std::string(as_text(io::to_bech32(x25519_recipient_prefix, point_)));
    }

private:
    Point point_{};
};

class X25519Identity : public Identity {
public:
    explicit X25519Identity(std::span<const uint8_t, 32> scalar)
        : scalar_(scalar), point_(x25519_public(scalar_)) {}

    [[nodiscard]] std::optional<FileKey> unwrap(const Stanza& stanza) const override {
        if (stanza.type != x25519_type) {
            return std::nullopt;
        }
        return in_stanza(stanza, [&] {
            const SecretBytes share = read_share(stanza, 32);
            const PointView ephemeral(share);
            return open_body(stanza, x25519_wrap_key(x25519(scalar_, ephemeral), ephemeral, point_));
        });
    }

    [[nodiscard]] RecipientPtr recipient() const override { return x25519_recipient(point_); }

private:
    Secret<32> scalar_;
    Point point_;
};

/// The key schedule of HPKE's base mode (RFC 9180, section 5.1) for X-Wing, HKDF-SHA-256 and
/// ChaCha20-Poly1305.
struct HpkeContext {
    aead::Key key;
    aead::Nonce nonce{};

    explicit HpkeContext(ByteView shared) {
        using namespace std::string_view_literals;
        const ByteView suite = as_bytes("HPKE-v1HPKE\x64\x7a\x00\x01\x00\x03"sv);
        const auto context = concatenate<Bytes>({
            as_bytes("\0"sv),
            hmac({}, {suite, as_bytes("psk_id_hash")}),
            hmac({}, {suite, as_bytes("info_hash"), as_bytes("age-encryption.org/mlkem768x25519")}),
        });
        const Secret<32> secret = hmac(shared, {suite, as_bytes("secret")});
        const auto expand = [&](std::string_view label, uint8_t size) {
            return hmac(secret,
                        {std::array<uint8_t, 2>{0, size}, suite, as_bytes(label), context, as_bytes("\x01")});
        };
        key = expand("key", aead::Key::size());
        std::copy_n(expand("base_nonce", sizeof nonce).begin(), nonce.size(), nonce.begin());
    }
};

class XwingRecipient : public Recipient {
public:
    explicit XwingRecipient(xwing::PublicKeyView key) {
        xwing::check_public_key(key);
        std::ranges::copy(key, key_.begin());
    }

    [[nodiscard]] Stanza wrap(const FileKey& key, const RandomSource& random) const override {
        std::array<uint8_t, xwing::ciphertext_bytes> ciphertext{};
        const HpkeContext context(xwing::encapsulate(ciphertext, key_, random));
        return make_stanza(xwing_type, ciphertext, key, context.key, context.nonce);
    }

    [[nodiscard]] Protection protection() const override { return Protection::post_quantum; }

    [[nodiscard]] std::string name() const override {
        return std::string(as_text(io::to_bech32(xwing_recipient_prefix, key_)));
    }

private:
    xwing::PublicKey key_{};
};

class XwingIdentity : public Identity {
public:
    explicit XwingIdentity(std::span<const uint8_t, 32> seed) : key_(seed) {}

    [[nodiscard]] std::optional<FileKey> unwrap(const Stanza& stanza) const override {
        if (stanza.type != xwing_type) {
            return std::nullopt;
        }
        return in_stanza(stanza, [&] {
            const SecretBytes share = read_share(stanza, xwing::ciphertext_bytes);
            const HpkeContext context(key_.decapsulate(ByteView(share).first<xwing::ciphertext_bytes>()));
            return open_body(stanza, context.key, context.nonce);
        });
    }

    [[nodiscard]] RecipientPtr recipient() const override { return xwing_recipient(key_.public_key()); }

private:
    xwing::SecretKey key_;
};

}  // namespace

RecipientPtr x25519_recipient(ByteView data) {
    return std::make_shared<X25519Recipient>(sized<32>(data));
}

IdentityPtr x25519_identity(ByteView data) {
    return std::make_shared<X25519Identity>(sized<32>(data));
}

RecipientPtr xwing_recipient(ByteView data) {
    return std::make_shared<XwingRecipient>(sized<xwing::public_key_bytes>(data));
}

IdentityPtr xwing_identity(ByteView data) {
    return std::make_shared<XwingIdentity>(sized<32>(data));
}

}  // namespace lanewise::age
