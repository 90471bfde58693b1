#include "rho/options.hpp"

int main(int argc, char** argv) {
    using namespace lanewise::cli;
    RhoTool common;
    const auto declare = [&](Command tool) {
        tool.examples(
            "  ecdlp-rho solve instance.json\n"
            "  ecdlp-rho make --bits 56 | ecdlp-rho solve\n"
            "  ecdlp-rho estimate --curve P-256");
        common.declare(tool);
        declare_solve_and_work(tool, common);
        declare_merge(tool, common);
        declare_make(tool, common);
        declare_estimate(tool, common);
        declare_stats(tool, common);
    };
    return run_tool(argc, argv, "ecdlp-rho",
                    "Discrete logarithms on elliptic curves and in Jacobians of genus 2.", declare);
}
