#include "support/values.hpp"

#include <array>
#include <charconv>
#include <cmath>

#include "base/bits.hpp"
#include "base/fail.hpp"
#include "io/text.hpp"
#include "lanewise/random.hpp"
#include "support/command.hpp"
#include "support/progress.hpp"

namespace lanewise::cli {
namespace {

/// Takes a number off the front of the text. It is negative if there is none.
double take_number(std::string_view& text) {
    double value = 0;
    const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    text.remove_prefix(static_cast<size_t>(stop - text.data()));
    return error == std::errc() && std::isfinite(value) ? value : -1;
}

}  // namespace

uint64_t parse_seed(std::string_view text) {
    if (text.empty()) {
        std::array<uint8_t, 8> bytes{};
        system_random(bytes);
        return load<uint64_t>(bytes.data());
    }
    const auto value = to_number(text.substr(io::starts_with_any_case(text, "0x") ? 2 : 0), 16);
    if (!value) {
        fail(Fault::bad_input, "--seed takes up to 16 hex digits, not '{}'", text);
    }
    return *value;
}

double parse_seconds(std::string_view text, std::string_view flag) {
    std::string_view rest = text;
    const double value = take_number(rest);
    if (!rest.empty() || value < 0 || value > 1e8) {
        fail(Fault::bad_input, "{} takes seconds, from 0 to 100000000, not '{}'", flag, text);
    }
    return value;
}

double parse_real(std::string_view text, std::string_view flag, double least, double most) {
    std::string_view rest = text;
    const double value = take_number(rest);
    if (!rest.empty() || value < least || value > most) {
        fail(Fault::bad_input, "{} takes a number from {:g} to {:g}, not '{}'", flag, least, most, text);
    }
    return value;
}

uint64_t parse_size(std::string_view text, std::string_view flag, uint64_t least) {
    std::string_view unit = text;
    double value = take_number(unit);
    double scale = 1;
    for (const std::string_view prefix : {"k", "m", "g", "t"}) {
        scale *= 1024;
        if (io::starts_with_any_case(unit, prefix)) {
            value *= scale;
            unit.remove_prefix(io::starts_with_any_case(unit.substr(1), "ib") ? 2 : 1);
            break;
        }
    }
    if ((!unit.empty() && unit != "b" && unit != "B") || value < static_cast<double>(least) ||
        value > 0x1p60) {
        fail(Fault::bad_input, "{} takes a size of at least {}, such as 512M or 2G, not '{}'", flag,
             format_bytes(static_cast<double>(least)), text);
    }
    return static_cast<uint64_t>(value);
}

}  // namespace lanewise::cli
