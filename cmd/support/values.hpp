// The values of flags that several tools have. Each function throws Error, which names the flag.
#pragma once

#include <cstdint>
#include <string_view>

namespace lanewise::cli {

/// Up to 16 hex digits, of --seed. An empty text gives a random seed.
[[nodiscard]] std::uint64_t parse_seed(std::string_view text);

[[nodiscard]] double parse_seconds(std::string_view text, std::string_view flag);

/// The bounds are not negative.
[[nodiscard]] double parse_real(std::string_view text, std::string_view flag, double least, double most);

/// Bytes, such as 4096, 512K, 1.5G or 2GiB. Every unit is a power of 1024.
[[nodiscard]] std::uint64_t parse_size(std::string_view text, std::string_view flag, std::uint64_t least);

}  // namespace lanewise::cli
