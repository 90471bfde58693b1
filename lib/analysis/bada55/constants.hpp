// The natural constants of section 9.4.9, and the ways of section 9.4.4 to take bits from them.
#pragma once

#include "arith/integer.hpp"

namespace lanewise::bada55 {

inline constexpr std::string_view constant_names[] = {
    "pi",      "e",       "gamma",  "sqrt(2)", "sqrt(3)", "sqrt(5)", "sqrt(7)", "log(2)", "phi",
    "zeta(3)", "zeta(5)", "sin(1)", "sin(2)",  "cos(1)",  "cos(2)",  "tan(1)",  "tan(2)"};

struct Extraction {
    enum class Start { bit, point, byte };

    size_t constant;  ///< A place in constant_names.
    bool is_reciprocal;
    Start start;  ///< The highest bit, the point, or the highest byte.
    bool rounds;

    /// Up to 176 of them.
    [[nodiscard]] arith::Integer bytes(size_t count) const;
};

}  // namespace lanewise::bada55
