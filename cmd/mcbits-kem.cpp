// Classic McEliece, and the McBits paper's own encryption, on files of bare bytes.
#include "kem/kem_tool.hpp"

namespace lanewise::cli {
namespace {

void declare(Command tool, KemTool& job) {
    const std::string keygen_example = "  mcbits-kem keygen --set mceliece6960119f --pk pk --sk sk";
    const std::string encap_example = "  mcbits-kem encap --set mceliece6960119f --pk pk --ct ct --ss sent";
    const std::string decap_example =
        "  mcbits-kem decap --set mceliece6960119f --sk sk --ct ct --ss received";
    const auto threads_flag = [&](Command command) {
        command.number("--threads", job.threads, 1, 4096, "Use at most N threads, and not one for each CPU");
    };
    job.set_help = "The parameter set; `sets` and `sets --paper` list them";
    job.declare_common(tool);
    threads_flag(tool);
    tool.flag("--json", job.json, "With sets: write JSON Lines");
    tool.examples(keygen_example + '\n' + encap_example + '\n' + decap_example);

    Command sets = tool.verb("sets", "List the parameter sets and their sizes in bytes");
    sets.flag("--json", job.json, "Write JSON Lines");
    sets.flag("--paper", job.paper, "List the paper's research sets, which are for seal and open");
    sets.examples("  mcbits-kem sets --json");
    sets.action([&job] { job.list_sets(); });

    Command keygen = job.declare_verb(tool, "keygen", "Make a key pair", keygen_example);
    job.declare_key_pair(keygen);
    keygen.action([&job] { job.keygen(); });

    Command encap = job.declare_verb(tool, "encap", "Make a shared secret and its ciphertext", encap_example);
    encap.text("--pk", "FILE", job.public_key, "Read the public key").required();
    encap.text("--ct", "FILE", job.ciphertexts, "Write the ciphertext").required();
    encap.text("--ss", "FILE", job.secrets, "Write the shared secret").required();
    encap.number("--count", job.count, 1, uint64_t{1} << 40, "Make N of each, back to back");
    threads_flag(encap);
    encap.action([&job] { job.encap(); });

    Command decap =
        job.declare_verb(tool, "decap", "Recover the shared secret of each ciphertext", decap_example);
    decap.text("--sk", "FILE", job.secret_key, "Read the secret key").required();
    decap.text("--ct", "FILE", job.ciphertexts, "Read one or more ciphertexts, back to back").required();
    decap.text("--ss", "FILE", job.secrets, "Write a shared secret for each").required();
    threads_flag(decap);
    decap.action([&job] { job.decap(); });

    Command seal = job.declare_verb(tool, "seal", "Encrypt as the McBits paper does; for research only",
                                    "  mcbits-kem seal --set mcbits-12-4096-41 --pk pk -o sealed message");
    seal.text("--pk", "FILE", job.public_key, "Read the public key").required();
    seal.action([&job] { job.seal(); });

    Command open = job.declare_verb(tool, "open", "Decrypt what seal wrote; for research only",
                                    "  mcbits-kem open --set mcbits-12-4096-41 --sk sk -o message sealed");
    open.text("--sk", "FILE", job.secret_key, "Read the secret key").required();
    open.action([&job] { job.open(); });

    for (Command verb : {seal, open}) {
        verb.text("IN", "FILE", job.input, "The input; standard input if absent or -");
        verb.text("-o,--output", "FILE", job.output, "Write to FILE, which changes only if all goes well");
    }
}

}  // namespace
}  // namespace lanewise::cli

int main(int argc, char** argv) {
    lanewise::cli::KemTool job;
    return lanewise::cli::run_tool(argc, argv, "mcbits-kem", "The Classic McEliece KEM on raw files.",
                                   [&](lanewise::cli::Command tool) { lanewise::cli::declare(tool, job); });
}
