#include "crypto/age/plugin.hpp"

#include <map>

#include "base/append.hpp"
#include "base/fail.hpp"
#include "crypto/age/header.hpp"
#include "crypto/age/stanza.hpp"

namespace lanewise::age {
namespace {

/// A client may pass whole public keys, of two million characters each.
constexpr size_t max_conversation_bytes = size_t{64} << 20;
constexpr size_t max_commands = 16 * max_stanzas;

class Client {
public:
    /// Reads the first phase, in which only the client speaks.
    Client(Sink& out, Source& in)
        : out_(out), in_(in), reader_(in_, max_conversation_bytes, "client's message") {
        for (Stanza command = receive(); command.type != "done"; command = receive()) {
            if (commands_.size() == max_commands) {
                fail(Fault::bad_input, "the client sent more than {} commands", max_commands);
            }
            commands_.push_back(std::move(command));
        }
    }
    Client(const Client&) = delete;
    Client& operator=(const Client&) = delete;
    ~Client() {
        // The argument of add-identity is a secret key.
        for (Stanza& command : commands_) {
            for (std::string& argument : command.arguments) {
                wipe(argument.data(), argument.size());
            }
        }
    }

    /// The commands of one type, in order. Each is checked to have at least that many arguments.
    [[nodiscard]] std::vector<const Stanza*> commands(std::string_view type, size_t arguments) const {
        std::vector<const Stanza*> found;
        for (const Stanza& command : commands_) {
            if (command.type != type) {
                continue;
            }
            if (command.arguments.size() < arguments) {
                fail(Fault::bad_input, "the client's {} command lacks an argument", type);
            }
            found.push_back(&command);
        }
        return found;
    }

    /// Sends a command and waits for the reply, which changes nothing that we do.
    void request(const Stanza& command) {
        send(command);
        receive();
    }

    /// Runs the action. If it fails, tells the client, with `where` as the error's arguments, and returns
    /// false.
    template <class Action>
    bool attempt(std::vector<std::string> where, Action action) {
        try {
            action();
            return true;
        } catch (const Error& error) {
            request({"error", std::move(where), concatenate<SecretBytes>({as_bytes(error.what())})});
            return false;
        }
    }

    /// Passes the key of each add-KIND command to `add`, and returns whether all were sound.
    template <class Add>
    bool add_keys(const std::string& kind, Add add) {
        size_t index = 0;
        return std::ranges::all_of(commands("add-" + kind, 1), [&](const Stanza* command) {
            return attempt({kind, std::to_string(index++)}, [&] { add(command->arguments[0]); });
        });
    }

    void finish() { send({"done", {}, {}}); }

private:
    Stanza receive() { return reader_.read_stanza(reader_.read_line()); }

    void send(const Stanza& command) {
        SecretBytes text;
        append_stanza(text, command);
        out_.write(text);
    }

    Sink& out_;
    io::BufferedReader in_;
    StanzaReader reader_;
    std::vector<Stanza> commands_;
};

/// One recipient-stanza command for each file key and recipient.
std::vector<Stanza> wrap_file_keys(const Client& client, std::span<const RecipientPtr> recipients) {
    if (common_protection(recipients) != Protection::post_quantum) {
        fail(Fault::bad_input, "this plugin is for post-quantum keys only");
    }
    std::vector<Stanza> replies;
    size_t file = 0;
    for (const Stanza* command : client.commands("wrap-file-key", 0)) {
        if (command->body.size() != FileKey::size()) {
            fail(Fault::bad_input, "a file key has {} bytes, not {}", FileKey::size(), command->body.size());
        }
        const FileKey key(ByteView(command->body).first<FileKey::size()>());
        for (const RecipientPtr& recipient : recipients) {
            Stanza stanza = recipient->wrap(key, system_random);
            stanza.arguments.insert(stanza.arguments.begin(), {std::to_string(file), stanza.type});
            stanza.type = "recipient-stanza";
            replies.push_back(std::move(stanza));
        }
        ++file;
    }
    return replies;
}

/// Sends the file's key, or an error for the first malformed stanza of ours, or nothing.
void unwrap_file(Client& client, const std::string& file, std::span<const Stanza> stanzas,
                 std::span<const IdentityPtr> identities) {
    for (size_t index = 0; index < stanzas.size(); ++index) {
        for (const IdentityPtr& identity : identities) {
            std::optional<FileKey> key;
            if (!client.attempt({"stanza", file, std::to_string(index)},
                                [&] { key = identity->unwrap(stanzas[index]); })) {
                return;
            }
            if (key) {
                client.request({"file-key", {file}, concatenate<SecretBytes>({*key})});
                return;
            }
        }
    }
}

}  // namespace

void serve_recipient_v1(Sink& out, Source& in) {
    Client client(out, in);
    std::vector<RecipientPtr> recipients;
    std::vector<Stanza> replies;
    if (client.add_keys("recipient",
                        [&](std::string_view key) { recipients.push_back(parse_recipient(key)); }) &&
        client.add_keys(
            "identity",
            [&](std::string_view key) { recipients.push_back(parse_identity(key)->recipient()); }) &&
        client.attempt({"internal"}, [&] { replies = wrap_file_keys(client, recipients); })) {
        if (!client.commands("extension-labels", 0).empty()) {
            client.request({"labels", {"postquantum"}, {}});
        }
        for (const Stanza& reply : replies) {
            client.request(reply);
        }
    }
    client.finish();
}

void serve_identity_v1(Sink& out, Source& in) {
    Client client(out, in);
    std::map<std::string, std::vector<Stanza>> files;
    for (const Stanza* command : client.commands("recipient-stanza", 2)) {
        const std::vector<std::string>& words = command->arguments;
        files[words[0]].push_back({words[1], {words.begin() + 2, words.end()}, command->body});
    }
    std::vector<IdentityPtr> identities;
    if (client.add_keys("identity",
                        [&](std::string_view key) { identities.push_back(parse_identity(key)); })) {
        for (const auto& [file, stanzas] : files) {
            unwrap_file(client, file, stanzas, identities);
        }
    }
    client.finish();
}

}  // namespace lanewise::age
