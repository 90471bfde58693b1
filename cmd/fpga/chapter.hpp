// What `plan --chapter` prints.
#pragma once

#include "support/report.hpp"

namespace lanewise::cli {

/// Tables 5.3 to 5.5 of Miele's thesis by the model, beside the printed figures.
[[nodiscard]] Report fpga_chapter_report();

}  // namespace lanewise::cli
