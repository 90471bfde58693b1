// The verbs of ecdlp-fpga. Each keeps its own flags.
#pragma once

#include "support/voice.hpp"

namespace lanewise::cli {

void declare_fpga_solve(Command tool, Voice& common);
void declare_fpga_designs(Command tool, Voice& common);
void declare_fpga_plan(Command tool, Voice& common);

}  // namespace lanewise::cli
