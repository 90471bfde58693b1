// What bn-pairing writes.
#pragma once

#include "lanewise/pairing.hpp"

namespace lanewise::pairing {

/// Whether the answer is a verdict, and that is 0.
[[nodiscard]] bool is_no(const Answer& answer);

/// One line.
void append_answer(SecretBytes& text, std::uint64_t line, const Answer& answer, bool json);

[[nodiscard]] SecretBytes describe_curve(Curve curve, bool json);

}  // namespace lanewise::pairing
