// The generator of each level's program: its chain, and the tables of its second stage.
#pragma once

#include "analysis/factor/levels.hpp"

namespace lanewise::factor {

/// It is made when it is first wanted, and lasts. Its code ends with `pairs`.
[[nodiscard]] const Program& program_of(Level level);

}  // namespace lanewise::factor
