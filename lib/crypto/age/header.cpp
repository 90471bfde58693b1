#include "crypto/age/header.hpp"

#include "base/append.hpp"
#include "base/ct.hpp"
#include "crypto/age/native_keys.hpp"
#include "crypto/age/primitives.hpp"
#include "crypto/age/stanza.hpp"
#include "io/base64.hpp"

namespace lanewise::age {
namespace {

constexpr std::string_view footer = "---";

Secret<32> header_mac(const FileKey& key, ByteView text) {
    return hmac(hkdf(key, {}, "header"), {text});
}

/// Tells the usual ways in which a file is not what it should be.
void check_version(std::string_view line) {
    const auto refuse = [](std::string_view problem) { fail(Fault::bad_input, "{}", problem); };
    if (line.empty()) {
        refuse("it is empty, and so no age file");
    }
    if (line.starts_with("\xff\xfe") || line.starts_with("\xfe\xff")) {
        refuse("not an age file, but UTF-16 text; PowerShell's > does that, so write files with -o");
    }
    if (!line.starts_with("age-encryption.org/") && !version_line.starts_with(line)) {
        refuse("not an age file");
    }
    if (line.ends_with("\r\n")) {
        refuse("its line ends have been changed to CRLF; move age files as binary, or encrypt with -a");
    }
    if (line.substr(0, line.size() - (line.ends_with('\n') ? 1 : 0)) != version_line &&
        !version_line.starts_with(line)) {
        refuse("the file is of another version of age than v1");
    }
}

}  // namespace

Protection common_protection(std::span<const RecipientPtr> recipients) {
    if (recipients.empty() || recipients.size() > max_stanzas) {
        fail(Fault::bad_input, "a file has from 1 to {} recipients, not {}", max_stanzas, recipients.size());
    }
    const Protection first = recipients[0]->protection();
    for (const RecipientPtr& recipient : recipients.subspan(1)) {
        if (first == Protection::passphrase || recipient->protection() == Protection::passphrase) {
            fail(Fault::bad_input, "a passphrase cannot share a file with other recipients");
        }
        if (recipient->protection() != first) {
            fail(Fault::bad_input,
                 "an X25519 recipient would undo the post-quantum ones of the same file; make two files");
        }
    }
    return first;
}

SecretBytes make_header(const FileKey& key, std::span<const RecipientPtr> recipients,
                        const RandomSource& random) {
    common_protection(recipients);
    SecretBytes text;
    append(text, version_line);
    append(text, "\n");
    for (const RecipientPtr& recipient : recipients) {
        append_stanza(text, recipient->wrap(key, random));
    }
    append(text, footer);
    const Secret<32> mac = header_mac(key, text);
    ct::declassify(mac.data(), Secret<32>::size());  // It goes into the header.
    append(text, " ");
    append(text, io::to_base64(mac, io::Padding::none));
    append(text, "\n");
    if (text.size() > max_header_bytes) {
        fail(Fault::bad_input, "the header would be larger than {} MiB; use fewer recipients",
             max_header_bytes >> 20);
    }
    return text;
}

Header::Header(io::BufferedReader& in) {
    check_version(in.peek_line(version_line.size() + 2));
    StanzaReader reader(in, max_header_bytes, "header");
    reader.read_line();
    std::string_view line = reader.read_line();
    for (; stanzas_.empty() || !line.starts_with(footer); line = reader.read_line()) {
        if (stanzas_.size() == max_stanzas) {
            fail(Fault::bad_input, "the header has more than {} stanzas", max_stanzas);
        }
        stanzas_.push_back(reader.read_stanza(line));
    }
    line.remove_prefix(footer.size());
    if (line.starts_with(' ')) {
        mac_ = io::from_base64(line.substr(1), io::Padding::none).value_or(SecretBytes());
    }
    if (mac_.size() != 32) {
        reader.fail_line("it is not a MAC");
    }
    if (stanzas_.size() > 1 && std::ranges::count(stanzas_, scrypt_type, &Stanza::type) != 0) {
        fail(Fault::bad_input, "the header has other stanzas beside one for a passphrase");
    }
    size_ = reader.text().size();
    append(authenticated_, reader.text().first(size_ - line.size() - 1));
}

FileKey Header::unlock(std::span<const IdentityPtr> identities) const {
    for (const IdentityPtr& identity : identities) {
        for (const Stanza& stanza : stanzas_) {
            std::optional<FileKey> key = identity->unwrap(stanza);
            if (!key) {
                continue;
            }
            // The verdict is reported.
            if (ct::declassified(
                    ct::equal_mask(header_mac(*key, authenticated_).data(), mac_.data(), mac_.size())) == 0) {
                fail(Fault::rejected, "the header is damaged or has been tampered with: its MAC is wrong");
            }
            return std::move(*key);
        }
    }
    fail_no_match(identities);
}

void Header::fail_no_match(std::span<const IdentityPtr> identities) const {
    const std::string_view type = stanzas_[0].type;
    const bool tried_passphrase = std::ranges::any_of(identities, &Identity::is_passphrase);
    if (type == scrypt_type) {
        fail(Fault::rejected, "{}",
             tried_passphrase ? "wrong passphrase, or a damaged header"
                              : "the file is encrypted with a passphrase, not to a key; leave out -i");
    }
    const std::string others = stanzas_.size() == 1 ? "" : fmt::format(" and {} more", stanzas_.size() - 1);
    if (std::ranges::all_of(identities, &Identity::is_passphrase)) {
        fail(Fault::rejected, "the file is encrypted to a key ({:.60}{}); name the secret key with -i", type,
             others);
    }
    fail(Fault::rejected, "wrong key, or a damaged header: no key opens its stanzas ({:.60}{})", type,
         others);
}

}  // namespace lanewise::age
