// Reading the columns of a collision.
#pragma once

#include "lanewise/bytes.hpp"

namespace lanewise::cli {

/// Numbers between spaces or commas, or the JSON that `wagner fsb` writes. Throws Error unless there are 48.
[[nodiscard]] std::vector<std::uint64_t> read_columns(ByteView file, std::string_view name);

}  // namespace lanewise::cli
