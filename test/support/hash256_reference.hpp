// Hash256 straight from its definition. It shares nothing with the library.
#pragma once

#include "lanewise/bytes.hpp"

namespace lanewise::test {

/// The key is at least as long as the padded message.
[[nodiscard]] Bytes reference_hash256(ByteView message, ByteView key, std::size_t layout);

}  // namespace lanewise::test
