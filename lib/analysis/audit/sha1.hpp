// SHA-1 (FIPS 180-4), only to check the public seeds of old standards. It is broken for other uses.
#pragma once

#include "base/compiler.hpp"
#include "lanewise/bytes.hpp"

namespace lanewise::audit {

[[nodiscard]] std::array<uint8_t, 20> sha1(ByteView message);

}  // namespace lanewise::audit
