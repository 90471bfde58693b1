#include <algorithm>

#include "aes/options.hpp"
#include "support/symmetric_key.hpp"

namespace lanewise::cli {
namespace {

Names implementation_names() {
    Names names;
    std::ranges::transform(aes::available_implementations(), std::back_inserter(names), aes::to_string);
    return names;
}

void declare_common(Command command, AesOptions& o) {
    command.text("-o,--output", "FILE", o.output, "Write to FILE, which changes only if all goes well");
    command.flag("--force", o.force, "Let -o replace the input, or a secret key that is not in use");
    command.flag("-q,--quiet", o.quiet, "Show no progress and no warning");
    command
        .text("--impl", "NAME", o.implementation_name,
              "Use vaes, aesni, armv8, bitsliced, or the leaky table; by default the first that runs")
        .offers_from(implementation_names);
    command.backend_flag();
}

Command declare_verb(Command tool, AesOptions& o, const std::string& name, const std::string& summary,
                     const std::string& example) {
    Command verb = tool.verb(name, summary);
    declare_common(verb, o);
    verb.examples(example);
    return verb;
}

Option declare_input(Command verb, AesOptions& o) {
    verb.text("IN", "FILE", o.input, "The input; standard input if absent or -");
    return verb.text("--key-file", "KEY", o.key_file, "A key of 16, 24 or 32 bytes, in hex or raw");
}

void declare(Command tool, AesOptions& o) {
    const std::string keygen_example = "  ct-aes keygen -o key";
    const std::string seal_example = "  ct-aes gcm-seal --key-file key -o notes.gcm notes.txt";
    const std::string open_example = "  ct-aes gcm-open --key-file key notes.gcm";
    const std::string ctr_example = "  ct-aes ctr -d -p --bits 128 from-openssl.enc";
    declare_common(tool, o);
    tool.examples(keygen_example + '\n' + seal_example + '\n' + open_example + '\n' + ctr_example);

    Command keygen = declare_verb(tool, o, "keygen", "Make a key", keygen_example);
    keygen.number("--bits", o.bits, 128, 256, "128, 192, or by default 256");
    keygen.action([&] { write_symmetric_key(o.output, o.key_bytes(), o.force); });

    Command seal = declare_verb(tool, o, "gcm-seal", "Encrypt and authenticate", seal_example);
    Command open = declare_verb(tool, o, "gcm-open", "Verify, and only then decrypt", open_example);
    for (Command verb : {seal, open}) {
        declare_input(verb, o).required();
        verb.text("--iv", "HEX", o.iv, "The nonce; without it, a fresh one begins the sealed file");
        verb.text("--aad-file", "FILE", o.aad_file,
                  "Associated data, which is authenticated and not encrypted");
        verb.number("--tag-bytes", o.tag_bytes, 4, 16, "The size of the tag; by default 16");
    }
    seal.action([&] { run_gcm_seal(o); });
    open.action([&] { run_gcm_open(o); });

    Command ctr = declare_verb(tool, o, "ctr", "Encrypt or decrypt, with no authentication", ctr_example);
    const Option key = declare_input(ctr, o);
    const Option iv = ctr.text("--iv", "HEX", o.iv, "The first counter, of 16 bytes");
    ctr.flag("-p,--passphrase", o.with_passphrase, "Write or read a file of openssl enc -pbkdf2")
        .excludes({key, iv});
    o.passphrases.declare(ctr).excludes({key, iv});
    ctr.flag("-d,--decrypt", o.decrypt, "Read such a file; with a key, only let text reach a terminal");
    ctr.number("--bits", o.bits, 128, 256, "Of such a file's key: 128, 192, or by default 256")
        .excludes({key});
    ctr.number("--iter", o.iterations, 1, INT32_MAX, "Its iterations of PBKDF2; by default 10000")
        .excludes({key});
    ctr.action([&] { run_ctr(o); });
}

}  // namespace
}  // namespace lanewise::cli

int main(int argc, char** argv) {
    lanewise::cli::AesOptions options;
    return lanewise::cli::run_tool(
        argc, argv, "ct-aes", "AES-GCM and AES-CTR, in constant time on any CPU.",
        [&](lanewise::cli::Command tool) { lanewise::cli::declare(tool, options); });
}
