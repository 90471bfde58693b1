// The bounds with which a method can be run, and the model of what each costs and finds.
#pragma once

#include <array>

#include "analysis/factor/kernels.hpp"

namespace lanewise::factor {

/// It finds a prime if the order of its group there has no prime above b1, but for one up to b2.
struct Bounds {
    Method method;
    uint32_t b1;
    uint32_t b2;
};

/// An index of `levels`.
using Level = uint8_t;

inline constexpr Level fermat_level = 0;

/// The bounds of each method ascend.
inline constexpr auto levels = std::to_array<Bounds>({
    {Method::fermat, 0, 0},
    {Method::p_minus_one, 100, 1'000},
    {Method::p_minus_one, 220, 2'200},
    {Method::p_minus_one, 500, 6'000},
    {Method::p_minus_one, 1'000, 14'000},
    {Method::p_minus_one, 2'200, 35'000},
    {Method::p_minus_one, 6'000, 120'000},
    {Method::p_minus_one, 32'000, 800'000},
    {Method::p_minus_one, 1 << 18, 1 << 23},
    {Method::ecm, 13, 315},
    {Method::ecm, 23, 645},
    {Method::ecm, 37, 1'215},
    {Method::ecm, 61, 2'205},
    {Method::ecm, 103, 4'305},
    {Method::ecm, 163, 7'455},
    {Method::ecm, 256, 12'705},
    {Method::ecm, 400, 22'155},
    {Method::ecm, 620, 37'485},
    {Method::ecm, 1'000, 65'000},
    {Method::ecm, 1'800, 130'000},
    {Method::ecm, 3'500, 280'000},
    {Method::ecm, 7'000, 600'000},
    {Method::ecm, 15'000, 1'400'000},
    {Method::ecm, 40'000, 4'000'000},
    {Method::ecm, 110'000, 11'000'000},
    {Method::ecm, 300'000, 30'000'000},
});

/// The method's first level whose b1 is at least that. There must be one.
[[nodiscard]] constexpr Level level_of(Method method, uint32_t b1) {
    Level level = 0;
    while (levels.at(level).method != method || levels[level].b1 < b1) {
        ++level;
    }
    return level;
}

/// The second stage's giant step that is cheapest for b2. It is 6 modulo 12.
[[nodiscard]] uint32_t giant_step(uint32_t b2);

/// About how many modular products an attempt takes, with an allowance for all else that it needs.
[[nodiscard]] double cost_of(Level level);

/// The chance that an attempt finds a prime of about that many bits.
[[nodiscard]] double chance_of(Level level, double bits);

}  // namespace lanewise::factor
