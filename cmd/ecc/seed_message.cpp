#include "ecc/seed_message.hpp"

#include "base/fail.hpp"
#include "ecc/curve_files.hpp"
#include "io/hex.hpp"

namespace lanewise::cli {
namespace {

using nlohmann::json;

std::string format_of(std::string_view kind) {
    return fmt::format("lanewise-seed-{}/1", kind);
}

ecdh::Digest digest_member(const json& object, const std::string& key) {
    const SecretBytes bytes = hex_member(object, key);
    ecdh::Digest digest{};
    if (bytes.size() != digest.size()) {
        fail(Fault::bad_input, "\"{}\" has {} bytes, not {}", key, bytes.size(), digest.size());
    }
    std::ranges::copy(bytes, digest.begin());
    return digest;
}

std::string value_key(std::string_view kind) {
    return kind == "commitment" ? "digest" : "share";
}

}  // namespace

ecdh::Role parse_role(std::string_view text) {
    if (text != "a" && text != "b") {
        fail(Fault::bad_input, "a role is a or b, not '{}'", text.substr(0, 40));
    }
    return static_cast<ecdh::Role>(text[0]);
}

SeedMessage SeedMessage::parse(ByteView file, std::string_view name, std::string_view kind) {
    const std::vector<Document> documents = read_documents(file, name);
    return located(name, [&] {
        const json* const format =
            documents.size() == 1 ? find_member(documents[0].value, "format") : nullptr;
        if (format == nullptr || *format != format_of(kind)) {
            fail(Fault::bad_input, "it is not one {}, whose format is {}", kind, format_of(kind));
        }
        const json& object = documents[0].value;
        SeedMessage message = {parse_role(text_member(object, "role")),
                               cm::Recipe(options_from_json(member(object, "options"))),
                               digest_member(object, value_key(kind))};
        if (find_member(object, "peer_commitment") != nullptr) {
            message.peer_commitment = digest_member(object, "peer_commitment");
        }
        return message;
    });
}

std::string SeedMessage::line(std::string_view kind) const {
    nlohmann::ordered_json object = {{"format", format_of(kind)},
                                     {"role", std::string(1, static_cast<char>(role))},
                                     {"options", options_to_json(recipe)},
                                     {value_key(kind), io::to_hex(value)}};
    if (peer_commitment) {
        object["peer_commitment"] = io::to_hex(*peer_commitment);
    }
    return to_line(object);
}

}  // namespace lanewise::cli
