// The counts of cells that Yosys gives for a core on Xilinx's 7 series.
#pragma once

#include "analysis/fpga/model.hpp"
#include "support/json.hpp"

namespace lanewise::cli {

struct Synthesis {
    std::optional<unsigned> bits;
    std::optional<unsigned> unroll;
    fpga::Cells cells;
    std::string place;  ///< The file and the line.
};

/// The lines of hdl/count-cells, or the output of Yosys's `stat -json`, which has neither bits nor unrolling.
/// Throws Error unless there is at least one.
[[nodiscard]] std::vector<Synthesis> read_syntheses(ByteView file, std::string_view name);

}  // namespace lanewise::cli
