// Classic McEliece, and the McBits paper's own encryption, on files of bare bytes.
#include "kem/kem_tool.hpp"

namespace lanewise::cli {
namespace {

void declare(Command tool, KemTool& job) {
    job.set_help = "The parameter set; `sets` and `sets --paper` list them";
    tool.flag("--json", job.json, "With sets: write JSON Lines");

    Command sets = tool.verb("sets", "List the parameter sets and their sizes in bytes");
    sets.flag("--json", job.json, "Write JSON Lines");
    sets.flag("--paper", job.paper, "List the paper's research sets, which are for seal and open");
    sets.examples("  mcbits-kem sets --json");
    sets.action([&job] { job.list_sets(); });

    job.declare_exchange(
        tool, "mcbits-kem", "mceliece6960119f", [&job] { job.keygen(); }, [&job] { return job.kem(); });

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
