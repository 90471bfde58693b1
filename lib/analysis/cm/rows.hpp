// Table 6.2 of Miele's thesis: curves with complex multiplication whose equations need at most one radical.
// Its row 427 prints 1099951 for 1099952.
#pragma once

#include <algorithm>
#include <array>

#include "base/compiler.hpp"

namespace lanewise::cm {

/// a and b / b_factor are polynomials in w, the root of that degree of `radicand`.
struct Row {
    unsigned d;
    unsigned degree;
    long radicand;
    std::array<long, 3> a;
    std::array<long, 3> b;
    long b_factor = 1;
};

/// The first ten allow a prime order on both the curve and its twist.
inline constexpr size_t drawn_rows = 10;

inline constexpr std::array<Row, 19> rows = {{
    {19, 1, 1, {-608}, {5776}},
    {43, 1, 1, {-13760}, {621264}},
    {67, 1, 1, {-117920}, {15585808}},
    {91, 2, 13, {-330512, -91728}, {103479376, 28700672}},
    {115, 2, 5, {-1444400, -645840}, {944794000, 422522880}},
    {163, 1, 1, {-34790720}, {78984748304}},
    {187, 2, 17, {-51626960, -12521520}, {201921077072, 48973056000}},
    {235, 2, 5, {-367070000, -164157840}, {3828113058000, 1711984189440}},
    {403, 2, 13, {-90581987600, -25122923280}, {10605743499, 2941504000}, 1399216},
    {427, 2, 61, {-177865244480, -22773310560}, {37121542375, 4752926464}, 1099952},
    {3, 1, 1, {0}, {16}},
    {7, 1, 1, {-35}, {-98}},
    {8, 1, 1, {-270}, {-1512}},
    {11, 1, 1, {-9504}, {365904}},
    {35, 2, 5, {-226800, -105840}, {60858000, 27095040}},
    {51, 2, 17, {-245616, -59568}, {66257296, 16069760}},
    {123, 2, 41, {-580796160, -90705120}, {7619012947280, 1189889913856}},
    {243, 3, 3, {-1560, 0, 720}, {32258, -11124, -7704}},
    {267, 2, 89, {-12015034710000, -1273591132080}, {2274273163768531, 241072473215000}, 9968},
}};

/// Null if d has no row.
inline const Row* row_of(unsigned d) {
    const auto* const found = std::ranges::find(rows, d, &Row::d);
    return found == rows.end() ? nullptr : found;
}

/// The D in 4p = u^2 + Dv^2. Row 3 needs 3 to divide the v that goes with d.
constexpr unsigned norm_coefficient(unsigned d) {
    return d == 3 ? 27 : d;
}

}  // namespace lanewise::cm
