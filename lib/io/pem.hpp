// DER between BEGIN and END lines (RFC 7468). Time depends on where the lines are, and not on what they
// encode.
#pragma once

#include <string>

#include "base/compiler.hpp"
#include "lanewise/bytes.hpp"

namespace lanewise::io {

struct PemBlock {
    std::string label;
    SecretBytes der;
    size_t line;
};

/// All the blocks of a text file, as people save it. Other text is skipped. Throws Error, which names the
/// file and the line, if a block is damaged or has the headers of an encrypted one.
[[nodiscard]] std::vector<PemBlock> read_pem(ByteView file, std::string_view name);

[[nodiscard]] SecretBytes write_pem(std::string_view label, ByteView der);

}  // namespace lanewise::io
