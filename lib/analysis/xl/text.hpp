// The text of the Fukuoka MQ Challenge. xl-solve(5) has the format.
#pragma once

#include <string>

#include "analysis/xl/system.hpp"

namespace lanewise::xl {

inline constexpr size_t most_variables = 1000;
inline constexpr size_t most_equations = 100'000;
inline constexpr size_t most_text_bytes = size_t{1} << 30;

/// Such as "31", "GF(31)", "GF(2^8)", or a header's form with its modulus. Throws Error at any other field.
[[nodiscard]] const Field& parse_field(std::string_view text);

/// A file without a header needs the field. Throws Error, which names the file and the line.
[[nodiscard]] System read_system(ByteView file, std::string_view name, const Field* field = nullptr);

/// Its header has the seed 0: a true one would give a planted solution away.
[[nodiscard]] std::string write_system(const System& system);

/// "[x1, x2, ...]" and a line end.
[[nodiscard]] std::string write_point(const Field& field, const Point& point);

}  // namespace lanewise::xl
