// Ed25519's keys and signatures (RFC 8032, sections 5.1.5 and 5.1.6).
#include <optional>

#include "base/fail.hpp"
#include "base/sodium.hpp"
#include "crypto/curve25519/batch.hpp"
#include "crypto/curve25519/challenge.hpp"
#include "crypto/curve25519/designs.hpp"
#include "crypto/curve25519/sum.hpp"

namespace lanewise::ed25519 {

using namespace curve25519;

namespace {

/// The scalar before it is clamped, and then the key of the nonces.
Secret<64> expand(ByteView seed) {
    return sha2::Sha512().absorb(seed).finish();
}

PublicKey derive_public_key(const Secret<64>& expanded) {
    const Number scalar = reduce(clamp(expanded.data()));
    return ct::declassified(encode(base_multiple(fastest_design(), scalar)));  // It is a public key.
}

/// `feed` absorbs the message. It is called twice, and must throw unless the message was the same.
template <class Feed>
Signature make_signature(const Secret<64>& expanded, const PublicKey& key, Scheme scheme, Feed feed) {
    ScalarHash for_nonce(scheme, {expanded.span().last<32>()});
    feed(for_nonce);
    const Number nonce = for_nonce.scalar();
    const Encoding r = encode(base_multiple(fastest_design(), nonce));
    ScalarHash for_challenge(scheme, {r, key});
    feed(for_challenge);
    Signature signature;
    store(signature.data(), r);
    store(&signature[32], multiply_add(for_challenge.scalar(), clamp(expanded.data()), nonce));
    return ct::declassified(signature);  // A signature is public.
}

Signature sign_bytes(const Secret<64>& expanded, const PublicKey& key, Scheme scheme, ByteView message) {
    return leaving_no_trace([&] {
        return make_signature(expanded, key, scheme, [&](ScalarHash& hash) { hash.absorb(message); });
    });
}

}  // namespace

SecretKey::SecretKey(KeyView seed) : seed_(seed), public_key_() {
    leaving_no_trace([&] {
        expanded_ = expand(seed);
        public_key_ = derive_public_key(expanded_);
    });
}

Signature SecretKey::sign(ByteView message) const {
    return sign_bytes(expanded_, public_key_, Scheme::pure, message);
}

Signature SecretKey::sign_prehashed(Source& message) const {
    return sign_bytes(expanded_, public_key_, Scheme::prehashed, prehash(message));
}

/// One nonce with two challenges would give the key away. So the two readings are compared, by Poly1305 under
/// a fresh secret key, which takes a fraction of the time of a third SHA-512.
Signature SecretKey::sign(const std::function<Source&()>& from_start) const {
    Secret<crypto_onetimeauth_KEYBYTES> key;
    system_random(key);
    std::optional<Secret<crypto_onetimeauth_BYTES>> first_reading;
    const auto feed = [&](ScalarHash& hash) {
        crypto_onetimeauth_state state;
        crypto_onetimeauth_init(&state, key.data());
        io::drain(from_start(), [&](ByteView piece) {
            hash.absorb(piece);
            crypto_onetimeauth_update(&state, piece.data(), piece.size());
        });
        Secret<crypto_onetimeauth_BYTES> tag;
        crypto_onetimeauth_final(&state, tag.data());
        // Whether the message has changed is reported.
        if (first_reading &&
            ct::declassified(ct::equal_mask(first_reading->data(), tag.data(), tag.size())) == 0) {
            fail(Fault::bad_input, "the message changed while it was being signed");
        }
        first_reading = std::move(tag);
    };
    return leaving_no_trace([&] { return make_signature(expanded_, public_key_, Scheme::pure, feed); });
}

Secret<32> SecretKey::to_x25519() const {
    Secret<32> scalar;
    leaving_no_trace([&] { store(scalar.data(), clamp(expanded_.data())); });
    return scalar;
}

PublicKey to_x25519(KeyView public_key) {
    const auto [point, defect] = decode_vartime(public_key.data());
    if (defect != Defect::none) {
        fail(Fault::bad_input, "the public key {}", to_string(defect));
    }
    Sum times_order(1);
    times_order.add(point, group_order, false);
    if (!times_order.total_vartime(fastest_design()).is_identity_vartime()) {
        fail(Fault::bad_input, "the public key is not a multiple of the base point");
    }
    const auto [above, below] = montgomery_u(point);
    return std::bit_cast<PublicKey>((above * below.inverse()).number());
}

void public_key_batch(ByteSpan public_keys, ByteView seeds) {
    each_secret_batch(count_keys(seeds, {public_keys}), [&](size_t first, size_t count) {
        CombScalars digits(count);
        for (size_t i = 0; i < count; ++i) {
            digits.set(i, reduce(clamp(expand(seeds.subspan(32 * (first + i), 32)).data())));
        }
        Points points(count);
        points.add_multiples(base_comb, digits);
        points.encode({&public_keys[32 * first], 32});
    });
    ct::declassify(public_keys.data(), public_keys.size());  // They are public keys.
}

}  // namespace lanewise::ed25519
