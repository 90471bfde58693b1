// One line of a batch: a JSON object, of which some members are strings of hex.
#pragma once

#include <span>

#include "lanewise/bytes.hpp"

namespace lanewise::sandy {

struct Member {
    std::string_view name;
    std::size_t size;  ///< In bytes, or 0 for any.
};

/// The values of those members, in their order. Others are ignored. Throws Error, which quotes no value.
///
/// Time does not depend on the digits, unless they are written as escapes.
[[nodiscard]] std::vector<SecretBytes> read_request(std::string_view line, std::span<const Member> members);

}  // namespace lanewise::sandy
