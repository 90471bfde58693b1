// The terms of a session, as its first message has them.
#pragma once

#include "base/fail.hpp"
#include "lanewise/ot.hpp"

namespace lanewise::ot {

// Where a hello has the sender's nonce and its point.
inline constexpr size_t nonce_offset = 24;
inline constexpr size_t point_offset = 40;

// Each throws Error unless they are within the limits.
void check_terms(const Terms& terms);
void check_terms(const Terms& terms, Mode wanted);
void check_choices(const Terms& terms, std::span<const uint32_t> choices);

/// Without its nonce and its point.
[[nodiscard]] Hello write_terms(const Terms& terms);

/// Throws Error unless an array that the caller has passed has the size that the terms ask for.
inline void check_size(std::string_view what, size_t size, uint64_t wanted) {
    if (size != wanted) {
        fail(Fault::bad_input, "the array of {} has the size {}, and must have {}", what, size, wanted);
    }
}

}  // namespace lanewise::ot
