#include "crypto/curve25519/key_files.hpp"

#include <algorithm>

#include "base/append.hpp"
#include "base/ct.hpp"
#include "base/fail.hpp"
#include "io/base64.hpp"
#include "io/der.hpp"
#include "io/hex.hpp"
#include "io/pem.hpp"
#include "io/text.hpp"
#include "lanewise/ed25519.hpp"
#include "lanewise/x25519.hpp"

namespace lanewise::curve25519 {
namespace {

namespace der = io::der;
using der::Tag;

struct Algorithm {
    std::string_view oid;
    std::string_view name;
};

/// Ours in the order of KeyType, and then those that are likely to be given by mistake.
constexpr std::array<Algorithm, 6> algorithms = {{{"1.3.101.110", "X25519"},
                                                  {"1.3.101.112", "Ed25519"},
                                                  {"1.3.101.111", "X448"},
                                                  {"1.3.101.113", "Ed448"},
                                                  {"1.2.840.10045.2.1", "EC"},
                                                  {"1.2.840.113549.1.1.1", "RSA"}}};

const Algorithm& algorithm_of(KeyType type) {
    return algorithms.at(static_cast<size_t>(type));
}

std::string_view label_of(KeyHalf half) {
    return half == KeyHalf::private_key ? "PRIVATE KEY" : "PUBLIC KEY";
}

[[noreturn]] void fail_encrypted() {
    fail(Fault::bad_input, "it is encrypted; decrypt it with openssl pkey");
}

[[noreturn]] void fail_foreign(std::string_view algorithm) {
    fail(Fault::bad_input, "it is a key for {}, and not for X25519 or Ed25519", algorithm);
}

KeyType read_type(der::Reader algorithm) {
    const std::string oid = algorithm.oid("the algorithm");
    if (oid.starts_with("1.2.840.113549.1.5.") || oid.starts_with("1.2.840.113549.1.12.")) {
        fail_encrypted();
    }
    const auto* const known = std::ranges::find(algorithms, oid, &Algorithm::oid);
    if (known - algorithms.begin() >= 2) {
        fail_foreign(known == algorithms.end() ? "the algorithm " + oid : std::string(known->name));
    }
    algorithm.finish("the algorithm");
    return static_cast<KeyType>(known - algorithms.begin());
}

Secret<32> key_bytes(ByteView bytes) {
    if (bytes.size() != 32) {
        fail(Fault::bad_input, "the key has {} bytes, not 32", bytes.size());
    }
    return Secret<32>(bytes.first<32>());
}

void check_public_half(const Key& key, ByteView stated) {
    if (!std::ranges::equal(key.public_half().bytes, stated)) {
        fail(Fault::bad_input, "the key is damaged: its public half does not belong to its private one");
    }
}

/// After the outer sequence. Version 2 (RFC 5958) may add the public key, and either may have attributes.
Key read_private(der::Reader in) {
    const ByteView version = in.natural("the version");
    if (!in.has(Tag::sequence)) {
        fail_foreign(in.has(Tag::octet_string) ? "EC" : "RSA or DSA");
    }
    if (version.size() != 1 || version[0] > 1) {
        fail(Fault::bad_input, "the key's version is unknown");
    }
    const KeyType type = read_type(in.enter(Tag::sequence, "the algorithm"));
    der::Reader inner = in.enter(Tag::octet_string, "the key");
    Key key = {type, KeyHalf::private_key, key_bytes(inner.content(Tag::octet_string, "the key"))};
    inner.finish("the key");
    if (in.has(Tag::first_option)) {
        in.content(Tag::first_option, "the attributes");
    }
    if (version[0] == 1 && in.has(Tag::second_option)) {
        check_public_half(key, in.enter(Tag::second_option, "the public half").bits("the public half"));
    } else if (version[0] == 1 && in.has(Tag::second_implicit)) {
        check_public_half(key, in.bits("the public half", Tag::second_implicit));
    }
    in.finish("the key");
    return key;
}

Key read_der(ByteView bytes) {
    der::Reader outer(bytes);
    der::Reader in = outer.enter(Tag::sequence, "the key");
    outer.finish("the key");
    if (!in.has(Tag::sequence)) {
        return read_private(in);
    }
    der::Reader algorithm = in.enter(Tag::sequence, "the algorithm");
    if (!algorithm.has(Tag::oid)) {
        fail(Fault::bad_input,
             "it is no key, but perhaps a certificate; openssl x509 -pubkey takes the key from one");
    }
    Key key = {read_type(algorithm), KeyHalf::public_key, key_bytes(in.bits("the key"))};
    in.finish("the key");
    return key;
}

/// Text that begins with '0' has no tag or short length so early.
bool is_der(ByteView file) {
    return file.size() > 8 && file.size() != 32 && file.size() != 64 &&
           der::Reader(file).has(Tag::sequence) &&
           std::ranges::any_of(file.first(8), [](uint8_t byte) { return byte < '\t'; });
}

Key read_bare(ByteView file, WantedKey wanted) {
    io::Lines lines(file);
    while (lines.next() && lines.content().empty()) {
    }
    const std::string first(lines.content().substr(0, 4));
    if (first == "ssh-" && file.size() != 32) {
        fail(Fault::bad_input, "it is in OpenSSH's format, which is not read here");
    }
    std::optional<SecretBytes> bytes;
    if (lines.content().size() == 44 && lines.content().ends_with('=')) {
        bytes = io::from_base64(lines.content(), io::Padding::required);
        while (lines.next()) {
            bytes = lines.content().empty() ? std::move(bytes) : std::nullopt;
        }
    }
    const bool may_have_both = wanted.type != KeyType::x25519 && wanted.half != KeyHalf::public_key;
    if (!bytes) {
        bytes = located("no key in PEM, DER or base64", [&] {
            return may_have_both ? io::parse_key_material(file, {32, 64}) : io::parse_key_material(file, 32);
        });
    }
    if (!wanted.type) {
        fail(Fault::bad_input, "a bare key does not say what it is for; give --type");
    }
    if (!wanted.half) {
        fail(Fault::bad_input, "a bare key does not say which half it is; give --private or --public");
    }
    const ByteView all = *bytes;
    Key key = {*wanted.type, *wanted.half, key_bytes(all.size() == 64 ? all.first(32) : all)};
    if (all.size() == 64) {
        check_public_half(key, all.last(32));  // libsodium keeps it behind the seed.
    }
    return key;
}

Key read_block(const io::PemBlock& block) {
    if (block.label == "ENCRYPTED PRIVATE KEY") {
        fail_encrypted();
    }
    if (block.label == "OPENSSH PRIVATE KEY") {
        fail(Fault::bad_input, "it is in OpenSSH's format, which is not read here");
    }
    return read_der(block.der);
}

void check_kind(const Key& key, WantedKey wanted) {
    if (wanted.type && key.type != wanted.type) {
        fail(Fault::bad_input, "it is an {} key, and this needs an {} one{}", algorithm_of(key.type).name,
             algorithm_of(*wanted.type).name,
             key.type == KeyType::ed25519 ? "; sandy2x convert --to x25519 makes one of it" : "");
    }
    if (wanted.half == KeyHalf::private_key && key.half != wanted.half) {
        fail(Fault::bad_input, "it is a public key, and this needs a private one");
    }
    if (wanted.half == KeyHalf::public_key && key.half != wanted.half) {
        fail(Fault::bad_input, "it is a private key, and this needs a public one; sandy2x pubkey makes that");
    }
}

/// A file may also have the other half, or a certificate.
Key choose_block(const std::vector<io::PemBlock>& blocks, std::string_view name, WantedKey wanted) {
    const auto is_wanted = [&](const io::PemBlock& block) {
        return block.label.ends_with(wanted.half ? label_of(*wanted.half) : " KEY");
    };
    auto chosen = std::ranges::find_if(blocks, is_wanted);
    if (chosen == blocks.end()) {
        chosen = std::ranges::find_if(
            blocks, [](const io::PemBlock& block) { return block.label.ends_with(" KEY"); });
        chosen = chosen == blocks.end() ? blocks.begin() : chosen;
    } else if (const auto second = std::find_if(chosen + 1, blocks.end(), is_wanted);
               second != blocks.end()) {
        fail(Fault::bad_input, "{}:{}: a second key; the file must have just one", name, second->line);
    }
    return located(fmt::format("{}:{}", name, chosen->line), [&] { return read_block(*chosen); });
}

SecretBytes write_der(const Key& key) {
    const SecretBytes algorithm = der::element(Tag::sequence, {der::oid(algorithm_of(key.type).oid)});
    if (key.half == KeyHalf::public_key) {
        return der::element(Tag::sequence, {algorithm, der::bits(key.bytes)});
    }
    return der::element(Tag::sequence,
                        {der::natural({}), algorithm,
                         der::element(Tag::octet_string, {der::element(Tag::octet_string, {key.bytes})})});
}

}  // namespace

Key Key::public_half() const {
    const auto point = type == KeyType::x25519 ? x25519::public_key(bytes.span())
                                               : ed25519::SecretKey(bytes.span()).public_key();
    return {type, KeyHalf::public_key, Secret<32>(point)};
}

Key read_key(ByteView file, std::string_view name, WantedKey wanted) {
    const bool binary = is_der(file);
    const std::vector<io::PemBlock> blocks = binary ? std::vector<io::PemBlock>() : io::read_pem(file, name);
    Key key = !blocks.empty()
                  ? choose_block(blocks, name, wanted)
                  : located(name, [&] { return binary ? read_der(file) : read_bare(file, wanted); });
    located(name, [&] { check_kind(key, wanted); });
    return key;
}

SecretBytes write_key(const Key& key, KeyFormat format) {
    SecretBytes text;
    switch (format) {
        case KeyFormat::pem:
            return io::write_pem(label_of(key.half), write_der(key));
        case KeyFormat::der:
            return write_der(key);
        case KeyFormat::raw:
            return {key.bytes.begin(), key.bytes.end()};
        case KeyFormat::hex:
            io::append_hex(text, key.bytes);
            break;
        case KeyFormat::base64:
            text = io::to_base64(key.bytes, io::Padding::required);
            break;
    }
    text.push_back('\n');
    return text;
}

}  // namespace lanewise::curve25519
