// The many procedures that would each look natural, by number.
#pragma once

#include "analysis/bada55/description.hpp"

namespace lanewise::bada55 {

/// Section 9.4: 34 constants, 3 starts, 2 roundings, 10 hashes, 9 counters, 6 lengths, 2 orders and 8
/// patterns.
inline constexpr uint64_t nums_procedures = 1'762'560;

/// Adds the choices of one to a description that has its prime and twist.
[[nodiscard]] Description nums_procedure(Description description, uint64_t number);

/// Whether it has the seeds and hash of one with a lower number.
[[nodiscard]] bool is_repeated_nums_procedure(uint64_t number);

[[nodiscard]] uint64_t distinct_nums_procedures();

/// Section 9.5.9.
inline constexpr uint64_t minimal_procedures = 294'912;

/// The four levels of security have primes of about `bits`, and 8, 16 and 24 more. The lowest comes first.
[[nodiscard]] Description minimal_procedure(size_t bits, uint64_t number);

/// What a key of such a description, such as "shape", may be.
[[nodiscard]] std::vector<std::string_view> minimal_choices(std::string_view key);

}  // namespace lanewise::bada55
