// How much memory a tool may plan for.
#pragma once

namespace lanewise::cli {

/// In bytes: that of the machine, or less under a limit of the process or of its control group.
[[nodiscard]] double available_memory();

}  // namespace lanewise::cli
