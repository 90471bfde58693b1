// The receiver's file of choices.
#pragma once

#include <functional>

#include "lanewise/stream.hpp"

namespace lanewise::transfer {

/// Reads `count` decimal numbers below `options`, between spaces, line ends, commas, brackets and comments.
/// If there are two options and several transfers, each digit is a number. Throws Error, which names the file
/// and the line and quotes no choice. Time depends on how many digits each has, so call it before the peer
/// can tell.
void read_choices(Source& file, std::string_view name, std::uint64_t count, std::uint32_t options,
                  const std::function<void(std::uint32_t)>& take);

}  // namespace lanewise::transfer
