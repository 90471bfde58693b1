#include "crypto/age/hybrid.hpp"

#include <mutex>

#include "base/append.hpp"
#include "base/ct.hpp"
#include "crypto/age/xwing.hpp"
#include "crypto/sha2/sha256.hpp"
#include "io/base64.hpp"
#include "io/bech32.hpp"
#include "lanewise/sha3.hpp"

namespace lanewise::age {
namespace {

using Seed = Secret<32>;

/// `ciphertexts` is the code-based KEM's, then X-Wing's.
aead::Key wrap_key(const Suite& suite, ByteView kem_secret, ByteView xwing_secret, ByteView ciphertexts,
                   ByteView fingerprint) {
    aead::Key key;
    sha3::sha3_256(key.span(),
                   {kem_secret, xwing_secret, ciphertexts, fingerprint, as_bytes(suite.stanza_type())});
    return key;
}

/// The seed of the code-based KEM, then X-Wing's.
SecretBytes expand_seed(const Suite& suite, ByteView seed) {
    SecretBytes seeds(suite.sizes().seed + 32);
    sha3::shake256(seeds, {seed, as_bytes(suite.stanza_type())});
    return seeds;
}

struct DerivedKey {
    std::shared_ptr<const HybridRecipient> recipient;

    /// What the long form adds to the short one: the fingerprint and the KEM's secret key.
    SecretBytes cache;
};

DerivedKey derive(const Suite& suite, ByteView seed) {
    const SecretBytes seeds = expand_seed(suite, seed);
    Bytes key(1 + suite.sizes().public_key + xwing::public_key_bytes, suite.id());
    SecretBytes secret_key(suite.sizes().secret_key);
    suite.derive_pair(ByteSpan(key).subspan(1, suite.sizes().public_key), secret_key,
                      ByteView(seeds).first(suite.sizes().seed));
    std::ranges::copy(xwing::SecretKey(ByteView(seeds).last<32>()).public_key(),
                      key.end() - xwing::public_key_bytes);
    const auto recipient = std::make_shared<HybridRecipient>(suite.family(), std::move(key));
    return {recipient, concatenate<SecretBytes>({recipient->fingerprint(), secret_key})};
}

class HybridIdentity : public Identity {
public:
    HybridIdentity(const Suite& suite, std::span<const uint8_t, 32> seed, ByteView cache)
        : suite_(suite), seed_(seed), cache_(concatenate<SecretBytes>({cache})), long_form_(!cache.empty()) {}

    [[nodiscard]] std::optional<FileKey> unwrap(const Stanza& stanza) const override {
        if (stanza.type != suite_.stanza_type()) {
            return std::nullopt;
        }
        return in_stanza(stanza, [&] {
            const SecretBytes share = read_share(stanza, suite_.sizes().ciphertext + xwing::ciphertext_bytes);
            std::call_once(expanded_, [&] { expand(); });
            const ByteView ciphertexts = share;
            const ByteView cache = cache_;
            const Secret<32> kem_secret = suite_.receive(ciphertexts.first(suite_.sizes().ciphertext),
                                                         cache.subspan(sizeof(Fingerprint)));
            const Secret<32> xwing_secret = xwing_->decapsulate(ciphertexts.last<xwing::ciphertext_bytes>());
            return open_body(stanza, wrap_key(suite_, kem_secret, xwing_secret, ciphertexts,
                                              cache.first(sizeof(Fingerprint))));
        });
    }

    [[nodiscard]] RecipientPtr recipient() const override {
        const DerivedKey derived = derive(suite_, seed_);
        // A damaged key is reported.
        if (long_form_ &&
            ct::declassified(ct::equal_mask(cache_.data(), derived.cache.data(), cache_.size())) == 0) {
            fail(Fault::bad_input, "the secret key is damaged: its parts do not all come from its seed");
        }
        return derived.recipient;
    }

private:
    /// Put off until a stanza needs it, so that a file of many keys opens quickly.
    void expand() const {
        if (!long_form_) {
            cache_ = derive(suite_, seed_).cache;
        }
        const SecretBytes seeds = expand_seed(suite_, seed_);
        xwing_ = std::make_unique<xwing::SecretKey>(ByteView(seeds).last<32>());
    }

    const Suite& suite_;
    Seed seed_;
    mutable SecretBytes cache_;
    bool long_form_;
    mutable std::unique_ptr<xwing::SecretKey> xwing_;
    mutable std::once_flag expanded_;
};

}  // namespace

HybridRecipient::HybridRecipient(const Family& family, Bytes key)
    : suite_(suite_of_key(family, key)), key_(std::move(key)) {
    if (const size_t size = 1 + suite_.sizes().public_key + xwing::public_key_bytes; key_.size() != size) {
        fail(Fault::bad_input, "the public key has {} bytes, but one of {} has {}", key_.size(),
             suite_.name(), size);
    }
    suite_.check(kem_key());
    xwing::check_public_key(ByteView(key_).last<xwing::public_key_bytes>());
    fingerprint_ = sha2::sha256(key_);
}

ByteView HybridRecipient::kem_key() const {
    return ByteView(key_).subspan(1, suite_.sizes().public_key);
}

Stanza HybridRecipient::wrap(const FileKey& key, const RandomSource& random) const {
    Bytes share(suite_.sizes().ciphertext + xwing::ciphertext_bytes);
    const ByteSpan ciphertexts = share;
    const Secret<32> kem_secret =
        suite_.send(ciphertexts.first(suite_.sizes().ciphertext), kem_key(), random);
    const Secret<32> xwing_secret = xwing::encapsulate(
        ciphertexts.last<xwing::ciphertext_bytes>(), ByteView(key_).last<xwing::public_key_bytes>(), random);
    return make_stanza(suite_.stanza_type(), share, key,
                       wrap_key(suite_, kem_secret, xwing_secret, share, fingerprint_));
}

Bytes HybridRecipient::short_form() const {
    return concatenate<Bytes>({std::array{suite_.id()}, fingerprint_});
}

std::string HybridRecipient::name() const {
    return std::string(as_text(io::to_bech32(suite_.family().recipient_prefix, short_form())));
}

std::string HybridRecipient::file() const {
    // Stock age reads lines of up to 8192 characters.
    constexpr size_t most_inline_bytes = 5000;
    Bytes text;
    append(text, fmt::format("# type: {}\n", suite_.stanza_type()));
    if (key_.size() <= most_inline_bytes) {
        append(text, io::to_bech32(suite_.family().recipient_prefix, key_));
        append(text, "\n");
    } else {
        append(text, name() + '\n');
        io::append_base64_lines_vartime(text, key_, key_block_prefix);
    }
    return std::string(as_text(text));
}

IdentityPtr hybrid_identity(const Family& family, ByteView data) {
    const Suite& suite = suite_of_key(family, data);
    const size_t short_size = 1 + Seed::size();
    const size_t long_size = short_size + sizeof(Fingerprint) + suite.sizes().secret_key;
    if (data.size() != short_size && (data.size() != long_size || !family.has_long_form)) {
        fail(Fault::bad_input, "the secret key has {} bytes, but one of {} has {}{}", data.size(),
             suite.name(), short_size, family.has_long_form ? fmt::format(" or {}", long_size) : "");
    }
    return std::make_shared<HybridIdentity>(suite, data.subspan<1, Seed::size()>(), data.subspan(short_size));
}

KeyPair generate_key(std::string_view set, bool short_form, const RandomSource& random) {
    const Suite& suite = suite_named(set);
    Seed seed;
    random(seed);
    const DerivedKey derived = derive(suite, seed);
    const ByteView cache = suite.family().has_long_form && !short_form ? ByteView(derived.cache) : ByteView();
    const auto data = concatenate<SecretBytes>({std::array{suite.id()}, seed, cache});

    // rage cannot read a file whose first line is long, so comments come first.
    KeyPair pair = {{}, derived.recipient};
    append(pair.secret_file,
           fmt::format("# type: {}\n# recipient: {}\n", suite.stanza_type(), pair.recipient->name()));
    append(pair.secret_file, io::to_bech32(suite.family().identity_prefix, data));
    append(pair.secret_file, "\n");
    return pair;
}

}  // namespace lanewise::age
