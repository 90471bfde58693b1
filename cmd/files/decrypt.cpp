#include <nlohmann/json.hpp>

#include "crypto/age/armor.hpp"
#include "files/keys.hpp"
#include "files/tools.hpp"
#include "files/transfer.hpp"

namespace lanewise::cli {
namespace {

std::string to_json(const age::Description& file) {
    using Json = nlohmann::ordered_json;
    Json stanzas = Json::array();
    for (const age::Stanza& stanza : file.stanzas) {
        stanzas.push_back(
            {{"type", stanza.type}, {"arguments", stanza.arguments}, {"body_bytes", stanza.body.size()}});
    }
    const Json json = {
        {"format", "lanewise-age-header/1"},
        {"version", "age-encryption.org/v1"},
        {"armored", file.armored},
        {"post_quantum", file.post_quantum},
        {"header_bytes", file.header_bytes},
        {"payload_bytes", file.payload_bytes},
        {"plaintext_bytes", file.plaintext_bytes ? Json(*file.plaintext_bytes) : Json()},
        {"stanzas", stanzas},
    };
    return json.dump() + '\n';
}

struct Decrypt {
    std::vector<std::string> key_files;
    bool inspect = false;
    Passphrases passphrases;
    Transfer transfer;

    void run() {
        transfer.force = transfer.force && !inspect;
        transfer.last_typed_line = age::armor_end;
        transfer.check_paths(key_files);
        passphrases.prepare(transfer.output);
        io::InputFile in(transfer.input);
        io::OutputFile out(transfer.output);
        if (inspect) {
            out.write(as_bytes(to_json(located(in.name(), [&] { return age::inspect(in, in.size()); }))));
            out.commit();
            return;
        }
        std::vector<age::IdentityPtr> identities = read_identities(key_files, passphrases);
        if (key_files.empty() || passphrases.scripted()) {
            identities.push_back(age::passphrase_identity([&] { return passphrases.existing(in.name()); }));
        }
        transfer.run(out, in, [&](Sink& sink, Source& source, const age::Options& options) {
            return located(in.name(), [&] { return age::decrypt(sink, source, identities, options); });
        });
    }
};

}  // namespace

int decrypt_main(int argc, char** argv, const FileTools& tools) {
    Decrypt job;
    return run_tool(
        argc, argv, tools.family + "-decrypt", "Decrypt a file in the age format.", [&](Command tool) {
            const Option keys =
                tool.list("-i,--identity", "KEY", job.key_files, "Try the secret keys in this file");
            const Option passphrase = job.passphrases.declare(tool);
            tool.flag("--inspect", job.inspect, "Only describe the header, as JSON")
                .excludes({keys, passphrase});
            job.transfer.declare(tool);
            tool.examples(
                fmt::format("  {0}-decrypt -i key -o notes.txt notes.age\n"
                            "  {0}-decrypt -i key photos.tar.age | tar x\n"
                            "  {0}-decrypt --passphrase-fd 3 notes.age 3< passphrase.txt",
                            tools.family));
            tool.action([&] { job.run(); });
        });
}

}  // namespace lanewise::cli
