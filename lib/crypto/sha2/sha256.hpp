// SHA-256 for long public inputs, such as the megabyte that a hybrid key's fingerprint covers.
#pragma once

#include "base/compiler.hpp"
#include "lanewise/bytes.hpp"

namespace lanewise::sha2 {

/// With the CPU's SHA instructions if it has them and the back end is not the portable one; else by
/// libsodium.
[[nodiscard]] std::array<uint8_t, 32> sha256(ByteView message);

}  // namespace lanewise::sha2
