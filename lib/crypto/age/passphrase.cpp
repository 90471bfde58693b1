// The scrypt stanza of the age specification.
#include <charconv>

#include "base/append.hpp"
#include "base/ct.hpp"
#include "base/fail.hpp"
#include "base/sodium.hpp"
#include "crypto/age/native_keys.hpp"
#include "crypto/age/primitives.hpp"

namespace lanewise::age {
namespace {

constexpr size_t salt_bytes = 16;
constexpr unsigned max_work_factor = 22;

aead::Key stretch(ByteView passphrase, ByteView salt, unsigned work_factor) {
    require_sodium();
    const auto labelled = concatenate<Bytes>({as_bytes("age-encryption.org/v1/scrypt"), salt});
    aead::Key key;
    if (crypto_pwhash_scryptsalsa208sha256_ll(
            passphrase.empty() ? labelled.data() : passphrase.data(), passphrase.size(), labelled.data(),
            labelled.size(), uint64_t{1} << work_factor, 8, 1, key.data(), aead::Key::size()) != 0) {
        fail(Fault::system, "cannot get the {} KiB of memory that scrypt needs", uint64_t{1} << work_factor);
    }
    return key;
}

unsigned parse_work_factor(std::string_view text) {
    if (text.empty() || text[0] == '0' || text.find_first_not_of("0123456789") != std::string_view::npos) {
        fail(Fault::bad_input, "its work factor is not a plain number");
    }
    unsigned factor = 0;
    if (std::from_chars(text.data(), text.data() + text.size(), factor).ec != std::errc() ||
        factor > max_work_factor) {
        fail(Fault::bad_input, "its work factor is above {}, and would take more than 4 GiB",
             max_work_factor);
    }
    return factor;
}

class ScryptRecipient : public Recipient {
public:
    ScryptRecipient(ByteView passphrase, unsigned work_factor)
        : passphrase_(passphrase.begin(), passphrase.end()), work_factor_(work_factor) {}

    [[nodiscard]] Stanza wrap(const FileKey& key, const RandomSource& random) const override {
        std::array<uint8_t, salt_bytes> salt{};
        random(salt);
        ct::declassify(salt.data(), salt.size());  // It goes into the header.
        Stanza stanza = make_stanza(scrypt_type, salt, key, stretch(passphrase_, salt, work_factor_));
        stanza.arguments.push_back(std::to_string(work_factor_));
        return stanza;
    }

    [[nodiscard]] Protection protection() const override { return Protection::passphrase; }
    [[nodiscard]] std::string name() const override { return {}; }

private:
    SecretBytes passphrase_;
    unsigned work_factor_;
};

class ScryptIdentity : public Identity {
public:
    explicit ScryptIdentity(PassphraseSource passphrase) : passphrase_(std::move(passphrase)) {}

    [[nodiscard]] std::optional<FileKey> unwrap(const Stanza& stanza) const override {
        if (stanza.type != scrypt_type) {
            return std::nullopt;
        }
        const auto [salt, work_factor] = in_stanza(stanza, [&] {
            SecretBytes share = read_share(stanza, salt_bytes, 2);
            return std::pair(std::move(share), parse_work_factor(stanza.arguments[1]));
        });
        return open_body(stanza, stretch(passphrase_(), salt, work_factor));
    }

    [[nodiscard]] bool is_passphrase() const override { return true; }

private:
    PassphraseSource passphrase_;
};

}  // namespace

RecipientPtr passphrase_recipient(ByteView passphrase, unsigned work_factor) {
    if (passphrase.empty()) {
        fail(Fault::bad_input, "the passphrase is empty");
    }
    if (work_factor < 1 || work_factor > max_work_factor) {
        fail(Fault::bad_input, "the work factor must be from 1 to {}", max_work_factor);
    }
    return std::make_shared<ScryptRecipient>(passphrase, work_factor);
}

IdentityPtr passphrase_identity(PassphraseSource passphrase) {
    return std::make_shared<ScryptIdentity>(std::move(passphrase));
}

}  // namespace lanewise::age
