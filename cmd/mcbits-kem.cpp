// Classic McEliece, and the McBits paper's own encryption, on files of bare bytes.
#include "kem/kem_tool.hpp"
#include "lanewise/mcbits_paper.hpp"

namespace lanewise::cli {
namespace {

void declare(Command tool, KemTool& job) {
    job.set_help = "The parameter set; `sets` and `sets --paper` list them";

    Command sets = tool.verb("sets", "List the parameter sets and their sizes in bytes");
    sets.flag("--json", job.json, "Write JSON Lines");
    sets.flag("--paper", job.paper, "List the paper's research sets, which are for seal and open");
    sets.examples("  mcbits-kem sets --json");
    sets.action([&job] { job.list_sets(); });

    job.set_names = names_of(mceliece::parameter_sets());
    job.research_sets = names_of(mcbits_paper::parameter_sets());
    job.declare_exchange(
        tool, "mcbits-kem", "mceliece6960119f", [&job] { job.keygen(); }, [&job] { return job.kem(); });

    job.set_names = job.research_sets;
    declare_sealing(tool, job, "mcbits-kem", "mcbits-12-4096-41", [&job] { return job.sealer(); });
}

}  // namespace
}  // namespace lanewise::cli

int main(int argc, char** argv) {
    lanewise::cli::KemTool job;
    return lanewise::cli::run_tool(argc, argv, "mcbits-kem", "The Classic McEliece KEM on raw files.",
                                   [&](lanewise::cli::Command tool) { lanewise::cli::declare(tool, job); });
}
