// One hash function for each purpose.
#pragma once

#include "lanewise/sha3.hpp"

namespace lanewise::ot {

/// SHA3-256 of a label of 8 characters and the parts. The output may overlap them.
inline void hash(std::span<uint8_t, 32> out, std::string_view label, ByteView first, ByteView second = {}) {
    sha3::sha3_256(out, {as_bytes(label), first, second});
}

}  // namespace lanewise::ot
