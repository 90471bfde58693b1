// Published curves, by name and OID.
#pragma once

#include "curves/curve.hpp"

namespace lanewise::curves {

/// Numbers are in hex, and a or d may be negative. Some were published without a generator.
struct StandardCurve {
    std::string_view names;  ///< With spaces between. An OID is one of them.
    Form form;
    std::string_view p, first, second, x, y, order, cofactor, seed;

    [[nodiscard]] std::vector<std::string_view> all_names() const;
    [[nodiscard]] Curve curve() const;
};

[[nodiscard]] std::span<const StandardCurve> standard_curves();

// By any of its names, in either case. The second throws Error if there is none.
[[nodiscard]] std::optional<Curve> find_standard_curve(std::string_view name);
[[nodiscard]] Curve standard_curve(std::string_view name);

/// The first name of the standard curve that has the same numbers, or nothing.
[[nodiscard]] std::string standard_name(const Curve& curve);

}  // namespace lanewise::curves
