// The messages and the state of commit and reveal. lanewise-curves(5) describes them.
#include "base/fail.hpp"
#include "ecc/curve_tool.hpp"
#include "io/hex.hpp"
#include "io/input_file.hpp"
#include "lanewise/ecdh.hpp"

namespace lanewise::cli {
namespace {

using ecdh::Role;
using nlohmann::json;
using nlohmann::ordered_json;

constexpr size_t max_message_bytes = 1 << 16;

std::string format_of(std::string_view kind) {
    return fmt::format("lanewise-seed-{}/1", kind);
}

Role parse_role(std::string_view text) {
    if (text != "a" && text != "b") {
        fail(Fault::bad_input, "a role is a or b, not '{}'", text.substr(0, 40));
    }
    return static_cast<Role>(text[0]);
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

/// All three kinds of file have a role, the options, and 32 bytes: a commitment's digest, or else a share.
struct Message {
    Role role;
    cm::Recipe recipe;
    ecdh::Digest value;
    std::optional<ecdh::Digest> peer_commitment = {};  ///< In a state that has been revealed.

    static std::string value_key(std::string_view kind) { return kind == "commitment" ? "digest" : "share"; }

    static Message read(const std::string& path, std::string_view kind) {
        io::InputFile file(path);
        const std::vector<Document> documents =
            read_documents(file.read_all(max_message_bytes, "a message"), file.name());
        return located(file.name(), [&] {
            const json* const format =
                documents.size() == 1 ? find_member(documents[0].value, "format") : nullptr;
            if (format == nullptr || *format != format_of(kind)) {
                fail(Fault::bad_input, "it is not one {}, whose format is {}", kind, format_of(kind));
            }
            const json& object = documents[0].value;
            Message message = {parse_role(text_member(object, "role")),
                               cm::Recipe(options_from_json(member(object, "options"))),
                               digest_member(object, value_key(kind))};
            if (find_member(object, "peer_commitment") != nullptr) {
                message.peer_commitment = digest_member(object, "peer_commitment");
            }
            return message;
        });
    }

    [[nodiscard]] std::string line(std::string_view kind) const {
        ordered_json object = {{"format", format_of(kind)},
                               {"role", std::string(1, static_cast<char>(role))},
                               {"options", options_to_json(recipe)},
                               {value_key(kind), io::to_hex(value)}};
        if (peer_commitment) {
            object["peer_commitment"] = io::to_hex(*peer_commitment);
        }
        return to_line(object);
    }

    [[nodiscard]] ecdh::Digest commitment() const {
        return ecdh::commitment(role, curvegen::encode(recipe), value);
    }
};

void check_peer(const Message& own, const Message& peer) {
    if (peer.role == own.role) {
        fail(Fault::rejected,
             "the peer has the same role, so this may be your own message; one party is a, and the other b");
    }
    const ordered_json ours = options_to_json(own.recipe);
    const ordered_json theirs = options_to_json(peer.recipe);
    for (const auto& option : ours.items()) {
        if (theirs[option.key()] != option.value()) {
            fail(Fault::rejected, "the peer wants another curve: its {} is {}, and yours {}", option.key(),
                 theirs[option.key()].dump(), option.value().dump());
        }
    }
}

/// The state is on the disk before any of the message can leave.
void save_and_send(const CurveTool& tool, const std::string& path, bool replace, const std::string& state,
                   const std::string& message) {
    if (path == "-" || !io::is_replaced_whole(path)) {
        fail(Fault::bad_input, "the state needs a regular file of its own");
    }
    io::OutputFile out(tool.output);
    io::OutputFile file(path, {.secret = true, .replace = replace});
    file.write(as_bytes(state));
    file.commit();
    out.write(as_bytes(message));
    out.commit();
}

}  // namespace

void Agreement::commit(const CurveTool& tool, const curvegen::Options& options) const {
    tool.check_paths({state});
    Message own = {parse_role(role), cm::Recipe(options), {}};
    system_random(own.value);
    save_and_send(tool, state, tool.force, own.line("state"),
                  Message{own.role, own.recipe, own.commitment()}.line("commitment"));
}

void Agreement::reveal(const CurveTool& tool) const {
    tool.check_paths({state, peer});
    Message own = Message::read(state, "state");
    const Message theirs = Message::read(peer, "commitment");
    check_peer(own, theirs);
    if (theirs.value == own.commitment()) {
        fail(Fault::rejected, "the peer has echoed your own commitment");
    }
    if (own.peer_commitment.value_or(theirs.value) != theirs.value) {
        fail(Fault::rejected, "{}: its share was revealed for another commitment; start again with commit",
             state);
    }
    own.peer_commitment = theirs.value;
    save_and_send(tool, state, true, own.line("state"),
                  Message{own.role, own.recipe, own.value}.line("opening"));
}

void Agreement::combine(const CurveTool& tool, const Generation& generation) const {
    tool.check_paths({state, peer});
    const Message own = Message::read(state, "state");
    if (!own.peer_commitment) {
        fail(Fault::bad_input, "{}: it has no commitment of the peer; run reveal first", state);
    }
    const Message theirs = Message::read(peer, "opening");
    check_peer(own, theirs);
    const ecdh::Digest seed = ecdh::agreed_seed(own.role, curvegen::encode(own.recipe), own.value,
                                                *own.peer_commitment, theirs.value);
    generation.run(tool, own.recipe, Bytes(seed.begin(), seed.end()));
}

}  // namespace lanewise::cli
