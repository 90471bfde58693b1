#include "base/fail.hpp"
#include "ecc/curve_tool.hpp"
#include "ecc/seed_message.hpp"
#include "io/input_file.hpp"

namespace lanewise::cli {
namespace {

using nlohmann::ordered_json;

constexpr size_t max_message_bytes = 1 << 16;

SeedMessage read_message(const std::string& path, std::string_view kind) {
    io::InputFile file(path);
    return SeedMessage::parse(file.read_all(max_message_bytes, "a message"), file.name(), kind);
}

void check_peer(const SeedMessage& own, const SeedMessage& peer) {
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
    SeedMessage own = {parse_role(role), cm::Recipe(options), {}};
    cm::Generator(options).check_possible();
    system_random(own.value);
    save_and_send(tool, state, tool.force, own.line("state"),
                  SeedMessage{own.role, own.recipe, own.commitment()}.line("commitment"));
    tool.warn_if_small(options.bits, options.bits);
}

void Agreement::reveal(const CurveTool& tool) const {
    tool.check_paths({state, peer});
    SeedMessage own = read_message(state, "state");
    const SeedMessage theirs = read_message(peer, "commitment");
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
                  SeedMessage{own.role, own.recipe, own.value}.line("opening"));
}

void Agreement::combine(const CurveTool& tool, const Generation& generation) const {
    tool.check_paths({state, peer});
    const SeedMessage own = read_message(state, "state");
    if (!own.peer_commitment) {
        fail(Fault::bad_input, "{}: it has no commitment of the peer; run reveal first", state);
    }
    const SeedMessage theirs = read_message(peer, "opening");
    check_peer(own, theirs);
    const ecdh::Digest seed = ecdh::agreed_seed(own.role, curvegen::encode(own.recipe), own.value,
                                                *own.peer_commitment, theirs.value);
    generation.run(tool, own.recipe, Bytes(seed.begin(), seed.end()));
}

}  // namespace lanewise::cli
