#include "analysis/bada55/description.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "arith/primality.hpp"
#include "base/fail.hpp"

namespace lanewise::bada55 {

const std::string& Description::text(std::string_view key) const {
    const auto found = find(key);
    if (found == end()) {
        fail(Fault::bad_input, "{}: it is missing", key);
    }
    return found->second;
}

Integer Description::integer(std::string_view key) const {
    const std::optional<Integer> value = arith::parse_integer(text(key));
    if (!value || arith::bit_length(*value) > 2 * most_bits) {
        fail(Fault::bad_input, "{}: it must be a number of up to {} bits, in decimal or after 0x", key,
             2 * most_bits);
    }
    return *value;
}

uint64_t Description::number(std::string_view key, uint64_t least, uint64_t most) const {
    const Integer value = integer(key);
    if (value < least || value > most) {
        fail(Fault::bad_input, "{}: it must be from {} to {}", key, least, most);
    }
    return value.get_ui();
}

size_t Description::choice(std::string_view key, std::span<const std::string_view> names) const {
    const auto found = std::ranges::find(names, text(key));
    if (found == names.end()) {
        fail(Fault::bad_input, "{}: it must be one of {}", key, fmt::join(names, ", "));
    }
    return static_cast<size_t>(found - names.begin());
}

Integer Description::prime() const {
    Integer p = arith::parse_integer(text("prime")).value_or(0);
    if (p == 0) {
        fail(Fault::bad_input,
             "prime: it must be a number, or the name of a standard curve over a prime field");
    }
    if (arith::bit_length(p) > most_bits) {
        fail(Fault::bad_input, "prime: it has {} bits, and the most is {}", arith::bit_length(p), most_bits);
    }
    if (p < 5 || !arith::is_probable_prime(p)) {
        fail(Fault::bad_input, "prime: {} is {}", arith::to_hex(p), p < 5 ? "below 5" : "composite");
    }
    return p;
}

}  // namespace lanewise::bada55
