// Whirlpool, in the version of ISO/IEC 10118-3, with which FSB ends. It reads tables, so it is not for
// secrets.
#pragma once

#include <array>

#include "lanewise/bytes.hpp"

namespace lanewise::fsb {

[[nodiscard]] std::array<std::uint8_t, 64> whirlpool(ByteView message);

}  // namespace lanewise::fsb
