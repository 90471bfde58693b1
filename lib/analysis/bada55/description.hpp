// How to manipulate curve standards, after chapter 9 of Chou's thesis. Nothing here is secret.
//
// A procedure numbers some candidates for a curve, and has criteria that the public checks. A search looks
// for a candidate that meets them, and that also has a "vulnerability": a pattern that stands in for a secret
// one.
#pragma once

#include <map>
#include <span>
#include <utility>

#include "arith/integer.hpp"

namespace lanewise::bada55 {

using arith::Integer;

/// The tables of SEA end a little above this.
inline constexpr size_t most_bits = 1024;

/// Names and values, which say all about a procedure. Each reader throws Error, which names the key.
struct Description : std::map<std::string, std::string, std::less<>> {
    using map::map;

    [[nodiscard]] const std::string& text(std::string_view key) const;
    [[nodiscard]] Integer integer(std::string_view key) const;
    [[nodiscard]] uint64_t number(std::string_view key, uint64_t least, uint64_t most) const;

    /// The place of the value among the names.
    [[nodiscard]] size_t choice(std::string_view key, std::span<const std::string_view> names) const;

    /// That of the key "prime", which is tested.
    [[nodiscard]] Integer prime() const;
};

/// Removes the lowest digit of a number in mixed radix, and returns what that chooses.
template <class Choices>
auto take_choice(uint64_t& number, const Choices& choices) {
    return choices[std::exchange(number, number / std::size(choices)) % std::size(choices)];
}

}  // namespace lanewise::bada55
