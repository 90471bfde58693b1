// The verbs of ecdlp-fpga. Each keeps its own flags.
#pragma once

#include "support/command.hpp"
#include "support/console.hpp"

namespace lanewise::cli {

/// Those that may also stand before the verb.
struct FpgaTool {
    bool json = false;
    bool quiet = false;

    void declare(Command command) {
        command.flag("--json", json, "Write the result as JSON");
        command.flag("-q,--quiet", quiet, "Show no progress and no warning");
    }

    void warn(const std::string& message) const {
        if (!quiet) {
            report("warning: " + message);
        }
    }
};

void declare_fpga_solve(Command tool, FpgaTool& common);
void declare_fpga_designs(Command tool, FpgaTool& common);
void declare_fpga_plan(Command tool, FpgaTool& common);

}  // namespace lanewise::cli
