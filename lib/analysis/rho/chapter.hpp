// The curves and the formulas of chapter 4 of Miele's thesis.
#pragma once

#include <array>

#include "analysis/dlp/searches.hpp"

namespace lanewise::rho::chapter {

// The settings of its experiments.
inline constexpr unsigned plain_index_bits = 5;
inline constexpr unsigned index_bits = 10;
inline constexpr unsigned mark_bits = 8;
inline constexpr unsigned walks = 32;
inline constexpr double hertz = 2893.484e6;

struct Curve {
    std::string_view name;
    unsigned automorphisms;
    dlp::Search full;  ///< The whole group. Its base stands in for the target.

    /// A subgroup over the same field, and with the same automorphisms. The second and the fourth are the
    /// chapter's own; it does not say which the other two were.
    dlp::Search small;

    double step_products;      ///< c(f).
    double doubling_products;  ///< c(D).
    double plain_cycles;       ///< For a step without automorphisms.
    double cycles;
};

/// P-256 comes first.
[[nodiscard]] std::array<Curve, 4> curves();

/// Its alpha for 2, 6 and 10 automorphisms.
[[nodiscard]] std::optional<uint64_t> check_interval(unsigned automorphisms);

/// Equation 4.4.
[[nodiscard]] double steps(double order, unsigned automorphisms, double indices, double herd, unsigned d);

/// Equation 4.1: how many of so many steps are lost, if each enters a cycle with that chance.
[[nodiscard]] double fruitless_steps(double count, double chance);

/// Equation 4.2.
[[nodiscard]] double fruitful_share(const Curve& curve);

}  // namespace lanewise::rho::chapter
