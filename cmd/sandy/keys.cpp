// The verbs that make keys, and the one that agrees on a secret.
#include "io/text.hpp"
#include "lanewise/x25519.hpp"
#include "sandy/options.hpp"
#include "support/output.hpp"

namespace lanewise::sandy {

using curve25519::Key;
using curve25519::KeyFormat;
using curve25519::KeyHalf;
using curve25519::KeyType;

namespace {

/// The names are in the order of the enumeration.
template <class Enum>
Enum parse_name(std::string_view text, std::string_view flag, std::initializer_list<std::string_view> names) {
    std::string list;
    for (const std::string_view& name : names) {
        if (io::equals_any_case(text, name)) {
            return static_cast<Enum>(&name - names.begin());
        }
        list += fmt::format("{}{}", list.empty() ? "" : &name + 1 == names.end() ? " or " : ", ", name);
    }
    fail(Fault::bad_input, "{} takes {}, not '{}'", flag, list, text);
}

std::optional<KeyType> parse_type(std::string_view text, std::string_view flag) {
    return text.empty() ? std::nullopt
                        : std::optional(parse_name<KeyType>(text, flag, {"x25519", "ed25519"}));
}

void write(const Options& options, const Key& key) {
    const auto format =
        parse_name<KeyFormat>(options.format, "--format", {"pem", "der", "raw", "hex", "base64"});
    const bool secret = key.half == KeyHalf::private_key;
    io::OutputFile out(options.output, {.secret = secret, .replace = options.force || !secret});
    if (format == KeyFormat::der || format == KeyFormat::raw) {
        cli::refuse_terminal(out, "use -o FILE, or another --format");
    }
    out.write(write_key(key, format));
    out.commit();
}

std::string_view name_of(const std::string& path) {
    return path == "-" ? "standard input" : std::string_view(path);
}

}  // namespace

void run_keygen(const Options& options) {
    options.check_paths({});
    Key key = {parse_type(options.type, "--type").value(), KeyHalf::private_key, {}};
    system_random(key.bytes);
    write(options, key);
}

void run_pubkey(const Options& options) {
    options.check_paths({options.input});
    write(options, read_key_file(options.input, {parse_type(options.type, "--type"), KeyHalf::private_key})
                       .public_half());
}

void run_convert(const Options& options) {
    options.check_paths({options.input});
    const std::optional<KeyType> target = parse_type(options.target_type, "--to");
    Key key = read_key_file(options.input, {parse_type(options.type, "--type"),
                                            options.is_public    ? KeyHalf::public_key
                                            : options.is_private ? std::optional(KeyHalf::private_key)
                                                                 : std::nullopt});
    located(name_of(options.input), [&] {
        if (target == KeyType::ed25519 && key.type != target) {
            fail(Fault::bad_input, "an X25519 key cannot become an Ed25519 one");
        }
        if (target == KeyType::x25519 && key.type != target) {
            key = {KeyType::x25519, key.half,
                   key.half == KeyHalf::public_key ? Secret<32>(ed25519::to_x25519(key.bytes.span()))
                                                   : ed25519::SecretKey(key.bytes.span()).to_x25519()};
        }
    });
    write(options, key);
}

void run_derive(const Options& options) {
    options.check_paths({options.key, options.peer});
    const Key own = read_key_file(options.key, {KeyType::x25519, KeyHalf::private_key});
    const Key theirs = read_key_file(options.peer, {KeyType::x25519, KeyHalf::public_key});
    Secret<32> shared;
    if (!x25519::multiply(shared.span(), own.bytes.span(), theirs.bytes.span())) {
        fail(Fault::bad_input, "{}: the key is a point of low order, so anyone would know the secret",
             name_of(options.peer));
    }
    options.write_result(true, [&] { return SecretBytes(shared.begin(), shared.end()); });
}

}  // namespace lanewise::sandy
