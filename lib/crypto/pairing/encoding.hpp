// The bytes of lanewise/pairing.hpp, and the rules that they can break. Time shows only which rule that is.
#pragma once

#include <optional>
#include <string>

#include "crypto/pairing/kernels.hpp"
#include "lanewise/bytes.hpp"

namespace lanewise::bn {

[[nodiscard]] Number read_number(const uint8_t* bytes);
void write_number(uint8_t* bytes, const Number& number);

/// Where a number stands in its encoding: the highest coefficient comes first, and x before y.
template <size_t N>
constexpr size_t offset_of(size_t index) {
    return 32 * (N == 12 ? 11 - index : N == 4 ? index ^ 1 : index);
}

template <size_t N>
[[nodiscard]] Numbers<N> read_numbers(const uint8_t* bytes) {
    Numbers<N> numbers;
    for (size_t i = 0; i < N; ++i) {
        numbers.at[i] = read_number(bytes + offset_of<N>(i));
    }
    return numbers;
}

template <size_t N>
void write_numbers(uint8_t* bytes, const Numbers<N>& numbers) {
    for (size_t i = 0; i < N; ++i) {
        write_number(bytes + offset_of<N>(i), numbers.at[i]);
    }
}

/// What is wrong, if anything is.
using Flaw = std::optional<std::string>;

// These leave the test for the groups of order n, G2 and GT, to the caller.
[[nodiscard]] Flaw find_flaw(const Parameters& curve, const G1Point& p);
[[nodiscard]] Flaw find_flaw(const Parameters& curve, const G2Point& q);
[[nodiscard]] Flaw find_flaw(const Parameters& curve, const Value& value);

inline constexpr std::string_view outside_g2 =
    "the point of G2 is on the twist, but outside the subgroup of order n";
inline constexpr std::string_view outside_gt = "the value of GT is outside the subgroup of order n";

/// Unless so many bytes are a whole number of pairs.
[[nodiscard]] Flaw find_flaw_in_length(uint64_t bytes, uint64_t first_number = 1);

/// Unless they are one member of any of the groups.
[[nodiscard]] Flaw find_flaw_in_member_length(uint64_t bytes);

}  // namespace lanewise::bn
