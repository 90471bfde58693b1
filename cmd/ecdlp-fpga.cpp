#include "fpga/verbs.hpp"

int main(int argc, char** argv) {
    using namespace lanewise::cli;
    Voice common;
    const auto declare = [&](Command tool) {
        tool.examples(
            "  ecdlp-rho make --bits 32 | ecdlp-fpga solve\n"
            "  ecdlp-fpga plan --chapter");
        common.declare_voice(tool);
        declare_fpga_solve(tool, common);
        declare_fpga_designs(tool, common);
        declare_fpga_plan(tool, common);
    };
    return run_tool(argc, argv, "ecdlp-fpga",
                    "Pollard's rho on a many-core FPGA design: its simulation, and its cost model.", declare);
}
