// Keys as text, and the files that hold them. No message quotes a line, since it may be a secret.
#include "crypto/age/key_files.hpp"

#include "base/append.hpp"
#include "base/fail.hpp"
#include "crypto/age/armor.hpp"
#include "crypto/age/header.hpp"
#include "crypto/age/hybrid.hpp"
#include "crypto/age/native_keys.hpp"
#include "io/base64.hpp"
#include "io/bech32.hpp"
#include "io/text.hpp"

namespace lanewise::age {
namespace {

using io::starts_with_any_case;

/// A key's data never holds the separator, so a second one marks a plugin's prefix.
bool is_plugin_recipient(std::string_view text) {
    const size_t separator = text.find('1', x25519_recipient_prefix.size());
    return separator < 32 && text.size() != 62;
}

RecipientPtr parse_hybrid(const Family& family, std::string_view text, std::string_view block,
                          KeyLookup lookup) {
    const SecretBytes data = io::from_bech32(family.recipient_prefix, text);
    const bool is_short = data.size() == 1 + sizeof(Fingerprint);
    (void)suite_of_key(family, data);
    if (block.empty()) {
        return is_short ? lookup(family, data)
                        : std::make_shared<HybridRecipient>(family, concatenate<Bytes>({data}));
    }
    std::optional<Bytes> key = io::from_base64_vartime(block);
    if (!key) {
        fail(Fault::bad_input, "the '#:' lines below this recipient are damaged or cut short");
    }
    const auto recipient = std::make_shared<HybridRecipient>(family, std::move(*key));
    if (!std::ranges::equal(recipient->short_form(), data)) {
        fail(Fault::bad_input, "the key in the '#:' lines below does not match this recipient's fingerprint");
    }
    return recipient;
}

RecipientPtr parse_recipient(std::string_view text, std::string_view block, KeyLookup lookup) {
    if (looks_secret(text) || text == armor_begin || text == version_line) {
        fail(
            Fault::bad_input,
            "this is a secret key{}, not a recipient; {}-keygen -y KEY prints the public key",
            looks_secret(text) ? "" : " or an encrypted file",
            (starts_with_any_case(text, qcbits_family.identity_prefix) ? qcbits_family : mcbits_family).name);
    }
    for (const Family* family : families) {
        if (starts_with_any_case(text, family->recipient_prefix)) {
            return parse_hybrid(*family, text, block, lookup);
        }
    }
    if (!starts_with_any_case(text, x25519_recipient_prefix)) {
        fail(Fault::bad_input, "{}",
             text.starts_with("ssh-") ? "SSH keys are not supported"
                                      : "not a recipient, which begins with age1");
    }
    if (starts_with_any_case(text, xwing_recipient_prefix)) {
        return xwing_recipient(io::from_bech32(xwing_recipient_prefix, text));
    }
    if (is_plugin_recipient(text)) {
        fail(Fault::bad_input,
             "the recipient is mistyped, or is for an age plugin that this tool does not have");
    }
    return x25519_recipient(io::from_bech32(x25519_recipient_prefix, text));
}

std::string place(std::string_view name, const io::Lines& lines) {
    return fmt::format("{}:{}", name, lines.number());
}

/// Moves past comments, and says whether a line is left.
bool next_content(io::Lines& lines) {
    while (lines.next() && lines.content().empty()) {
    }
    return !lines.text().empty();
}

/// The key file inside a protected one. Armor is freed of what editors add, which a strict reader refuses.
SecretBytes unprotect(ByteView file, const PassphraseSource& passphrase) {
    if (!passphrase) {
        fail(Fault::bad_input, "the key is protected by a passphrase");
    }
    Bytes armor;
    if (!as_text(file).starts_with(version_line)) {
        for (io::Lines lines(file); next_content(lines);) {
            append(armor, lines.text());
            append(armor, "\n");
        }
    }
    MemorySource source(armor.empty() ? file : armor);
    MemorySink sink;
    decrypt(sink, source, std::array{passphrase_identity(passphrase)}, {.threads = 1});
    return sink.bytes();
}

std::vector<IdentityPtr> parse_identity_lines(ByteView file, std::string_view name) {
    std::vector<IdentityPtr> identities;
    for (io::Lines lines(file); next_content(lines);) {
        identities.push_back(located(place(name, lines), [&] { return parse_identity(lines.content()); }));
    }
    if (identities.empty()) {
        fail(Fault::bad_input, "{}: no secret key in the file", name);
    }
    return identities;
}

}  // namespace

RecipientPtr parse_recipient(std::string_view text) {
    // The text of a whole secret key file is named for what it is.
    io::Lines lines(as_bytes(text));
    const bool secret = next_content(lines) && looks_secret(lines.text());
    return parse_recipient(secret ? lines.text() : io::trim(text), {}, find_stored_key);
}

IdentityPtr parse_identity(std::string_view text) {
    text = io::trim(text);
    for (const Family* family : families) {
        if (starts_with_any_case(text, family->identity_prefix)) {
            return hybrid_identity(*family, io::from_bech32(family->identity_prefix, text));
        }
    }
    if (starts_with_any_case(text, xwing_identity_prefix)) {
        return xwing_identity(io::from_bech32(xwing_identity_prefix, text));
    }
    if (starts_with_any_case(text, x25519_identity_prefix)) {
        return x25519_identity(io::from_bech32(x25519_identity_prefix, text));
    }
    if (starts_with_any_case(text, x25519_recipient_prefix)) {
        fail(Fault::bad_input, "this is a public key, not a secret one; use the file without .pub");
    }
    fail(Fault::bad_input, "{}",
         looks_secret(text) ? "the key is mistyped, or is for an age plugin that this tool does not have"
                            : "not a secret key, which begins with AGE-");
}

std::vector<RecipientPtr> parse_recipient_file(ByteView file, std::string_view name, KeyLookup lookup) {
    std::vector<RecipientPtr> recipients;
    std::string block;
    block.reserve(std::min(file.size(), size_t{2} << 20));  // Growing it would touch every page twice.
    io::Lines lines(file);
    for (next_content(lines); !lines.text().empty();) {
        const std::string where = place(name, lines);
        const std::string_view text = lines.content();
        block.clear();
        // Any other comment ends the block, so that the block of a recipient who is commented out is skipped.
        while (lines.next() && lines.text().starts_with(key_block_prefix)) {
            block += io::trim(lines.text().substr(key_block_prefix.size()));
        }
        if (lines.content().empty()) {
            next_content(lines);
        }
        recipients.push_back(located(where, [&] { return parse_recipient(text, block, lookup); }));
    }
    if (recipients.empty()) {
        fail(Fault::bad_input, "{}: no recipient in the file", name);
    }
    return recipients;
}

std::vector<RecipientPtr> parse_recipient_file(ByteView file, std::string_view name) {
    return parse_recipient_file(file, name, find_stored_key);
}

bool looks_secret(std::string_view text) {
    return starts_with_any_case(text, "AGE-SECRET-KEY-") || starts_with_any_case(text, "AGE-PLUGIN-");
}

bool begins_with_secret_key(ByteView file) {
    io::Lines lines(file);
    return next_content(lines) && looks_secret(lines.text());
}

bool is_protected(ByteView file) {
    io::Lines lines(file);
    return next_content(lines) && (lines.text() == armor_begin || lines.text() == version_line);
}

std::vector<IdentityPtr> parse_identity_file(ByteView file, std::string_view name,
                                             const PassphraseSource& passphrase) {
    if (!is_protected(file)) {
        return parse_identity_lines(file, name);
    }
    return parse_identity_lines(located(name, [&] { return unprotect(file, passphrase); }), name);
}

}  // namespace lanewise::age
