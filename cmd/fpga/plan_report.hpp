// What `plan` prints.
#pragma once

#include "analysis/fpga/model.hpp"
#include "support/report.hpp"

namespace lanewise::cli {

/// The best is one of them.
void add_layouts(Report& report, const std::vector<fpga::Layout>& layouts, const fpga::Layout& best);

/// `area` says where the size of a core comes from.
void add_inputs(Report& report, const fpga::Room& room, const fpga::Assumptions& given, const Report& area);

void add_forecast(Report& report, const fpga::Forecast& found);

}  // namespace lanewise::cli
