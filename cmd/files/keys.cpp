#include "files/keys.hpp"

#include "crypto/age/key_files.hpp"
#include "crypto/age/native_keys.hpp"
#include "io/input_file.hpp"

namespace lanewise::cli {
namespace {

/// Says what is wrong if a key stands where its file's name should.
const std::string& file_name(const std::string& path) {
    if (age::begins_with_secret_key(as_bytes(path)) && access(path.c_str(), F_OK) != 0) {
        fail(Fault::bad_input,
             "a secret key is given in the place of a file; keep secrets off the command line");
    }
    return path;
}

class KeyFile {
public:
    explicit KeyFile(const std::string& path) {
        io::InputFile file(file_name(path));
        name_ = file.name();
        bytes_ = file.read_all(age::max_identity_file_bytes, "a secret key file");
    }

    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] bool is_protected() const { return age::is_protected(bytes_); }

    [[nodiscard]] std::vector<age::IdentityPtr> parse(const Passphrases& passphrases) const {
        return age::parse_identity_file(bytes_, name_, [&] { return passphrases.existing(name_); });
    }

private:
    std::string name_;
    SecretBytes bytes_;
};

class ProtectedKeys : public age::Identity {
public:
    ProtectedKeys(KeyFile file, const Passphrases& passphrases)
        : file_(std::move(file)), passphrases_(passphrases) {}

    [[nodiscard]] std::optional<age::FileKey> unwrap(const age::Stanza& stanza) const override {
        if (keys_.empty() && stanza.type != age::scrypt_type) {
            keys_ = file_.parse(passphrases_);
        }
        for (const age::IdentityPtr& key : keys_) {
            if (std::optional<age::FileKey> file_key = key->unwrap(stanza)) {
                return file_key;
            }
        }
        return std::nullopt;
    }

private:
    KeyFile file_;
    const Passphrases& passphrases_;
    mutable std::vector<age::IdentityPtr> keys_;
};

}  // namespace

std::vector<age::RecipientPtr> read_recipients(const std::string& path) {
    io::InputFile file(file_name(path));
    return age::parse_recipient_file(file.read_all(age::max_recipient_file_bytes, "a recipient file"),
                                     file.name());
}

std::vector<age::RecipientPtr> derive_recipients(const std::string& path, const Passphrases& passphrases) {
    const KeyFile file(path);
    std::vector<age::RecipientPtr> recipients;
    for (const age::IdentityPtr& identity : file.parse(passphrases)) {
        recipients.push_back(located(file.name(), [&] { return identity->recipient(); }));
    }
    return recipients;
}

std::vector<age::IdentityPtr> read_identities(std::span<const std::string> paths,
                                              const Passphrases& passphrases) {
    std::vector<age::IdentityPtr> identities;
    std::vector<age::IdentityPtr> later;
    for (const std::string& path : paths) {
        if (KeyFile file(path); file.is_protected()) {
            later.push_back(std::make_shared<ProtectedKeys>(std::move(file), passphrases));
        } else {
            std::ranges::move(file.parse(passphrases), std::back_inserter(identities));
        }
    }
    std::ranges::move(later, std::back_inserter(identities));
    return identities;
}

}  // namespace lanewise::cli
