// File encryption in the age v1 format, with age's own keys and with three-way hybrid keys.
// lanewise-age(5) and lanewise-keys(5) give the formats. Everything here throws Error when it fails.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "lanewise/backend.hpp"
#include "lanewise/random.hpp"
#include "lanewise/stream.hpp"

namespace lanewise::age {

using FileKey = Secret<16>;

/// One entry of a file's header: the file key, wrapped for one recipient.
struct Stanza {
    std::string type;
    std::vector<std::string> arguments;
    SecretBytes body;
};

/// What a recipient protects against. All recipients of a file must agree, since it is as weak as the
/// weakest.
enum class Protection {
    classical,
    post_quantum,
    passphrase,  ///< It must also be the only recipient.
};

/// A public key or a passphrase to encrypt to.
class Recipient {
public:
    virtual ~Recipient() = default;

    [[nodiscard]] virtual Stanza wrap(const FileKey& key, const RandomSource& random) const = 0;
    [[nodiscard]] virtual Protection protection() const = 0;

    /// The one line that names it, such as "age1mcbits1...": for a hybrid key, its short form. Empty for a
    /// passphrase.
    [[nodiscard]] virtual std::string name() const = 0;

    /// The text of its public key file.
    [[nodiscard]] virtual std::string file() const { return name() + '\n'; }
};

using RecipientPtr = std::shared_ptr<const Recipient>;

/// A secret key or a passphrase to decrypt with.
class Identity {
public:
    virtual ~Identity() = default;

    /// Nothing if the stanza is for someone else. Throws if it is of this identity's type, but malformed.
    [[nodiscard]] virtual std::optional<FileKey> unwrap(const Stanza& stanza) const = 0;

    /// The public half, or null if there is none. A hybrid key derives it from its seed, and checks the rest
    /// of itself against that.
    [[nodiscard]] virtual RecipientPtr recipient() const { return nullptr; }

    [[nodiscard]] virtual bool is_passphrase() const { return false; }
};

using IdentityPtr = std::shared_ptr<const Identity>;

/// Gives a passphrase. It is called only if one is needed.
using PassphraseSource = std::function<SecretBytes()>;

// ---- Keys ----

struct KeyPair {
    SecretBytes secret_file;
    RecipientPtr recipient;
};

/// A new hybrid key of a set such as "mceliece6688128" or "bikel3". The short form of its secret holds only
/// the seed: it fits on paper, but costs a key generation each time it is used. BIKE keys have no other form.
[[nodiscard]] KeyPair generate_key(std::string_view set, bool short_form = false,
                                   const RandomSource& random = system_random);

/// One key, as text. The short form of a hybrid recipient is looked up in the key store.
[[nodiscard]] RecipientPtr parse_recipient(std::string_view text);
[[nodiscard]] IdentityPtr parse_identity(std::string_view text);

/// All the keys of a file, at least one. `name` is for messages.
[[nodiscard]] std::vector<RecipientPtr> parse_recipient_file(ByteView file, std::string_view name);
[[nodiscard]] std::vector<IdentityPtr> parse_identity_file(ByteView file, std::string_view name,
                                                           const PassphraseSource& passphrase = nullptr);

/// Whether a secret key file is itself encrypted, so that parsing it needs a passphrase.
[[nodiscard]] bool is_protected(ByteView file);

/// Puts a hybrid key into the user's key store, and returns the path of its entry. Other keys need none.
std::optional<std::string> store_recipient(const Recipient& recipient);

/// scrypt takes 2^work_factor KiB of memory. Readers refuse a factor above 22.
[[nodiscard]] RecipientPtr passphrase_recipient(ByteView passphrase, unsigned work_factor = 18);
[[nodiscard]] IdentityPtr passphrase_identity(PassphraseSource passphrase);

// ---- Files ----

struct Options {
    unsigned threads = 0;  ///< 0 is one for each CPU.
    bool armor = false;    ///< Encrypt to text. Decryption recognises it by itself.
    RandomSource random = system_random;
};

/// What was done, and by what.
struct Summary {
    std::uint64_t plaintext_bytes;
    unsigned threads;
    Backend backend;
};

/// Writes nothing unless every recipient is usable.
Summary encrypt(Sink& out, Source& in, std::span<const RecipientPtr> recipients, const Options& options = {});

/// Writes only plaintext that it has verified, 64 KiB at a time. If it throws, that is a prefix of the true
/// plaintext. A wrong key or a damaged payload is Fault::rejected.
Summary decrypt(Sink& out, Source& in, std::span<const IdentityPtr> identities, const Options& options = {});

/// What a file shows without a key. None of it is authenticated.
struct Description {
    bool armored;
    std::vector<Stanza> stanzas;
    std::uint64_t header_bytes;                    ///< Without armor, as is the next.
    std::uint64_t payload_bytes;                   ///< All that follows the header.
    std::optional<std::uint64_t> plaintext_bytes;  ///< Nothing if no plaintext gives a payload of that size.
    bool post_quantum;                             ///< Every stanza is of a known post-quantum type.
};

/// If `size` gives the length of the input, the payload of a binary file is not read.
[[nodiscard]] Description inspect(Source& in, std::optional<std::uint64_t> size = std::nullopt);

}  // namespace lanewise::age
