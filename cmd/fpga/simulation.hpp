// The Verilog of hdl/, as Verilator has compiled it. It is outside the library, which needs no Verilator.
#pragma once

#include <memory>

#include "analysis/fpga/link.hpp"

namespace lanewise::cli {

class Simulation : public fpga::Link {
public:
    /// Of the clock, so far.
    [[nodiscard]] uint64_t cycles() const { return cycles_; }

protected:
    uint64_t cycles_ = 0;
};

struct BuiltDesign {
    fpga::Design design;
    std::unique_ptr<Simulation> (*simulate)();
};

/// The narrowest comes first. A build without Verilator has none.
[[nodiscard]] std::vector<BuiltDesign> built_designs();

}  // namespace lanewise::cli
