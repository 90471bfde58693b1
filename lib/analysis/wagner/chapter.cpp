#include "analysis/wagner/chapter.hpp"

#include <cmath>

#include "analysis/wagner/forecast.hpp"
#include "base/bits.hpp"

namespace lanewise::wagner {
namespace {

constexpr size_t fsb48_rows = 192;
constexpr size_t position_bits = 40;
constexpr size_t implied_bits = 3 + 9;  ///< By the node and the part.

Tradeoff tradeoff(size_t b, bool has_two_phases) {
    const size_t c = position_bits - b;
    const auto bytes_on = [&](size_t level) {
        return has_two_phases ? ceil_div(fsb48_rows - c - level * b - implied_bits, 8) : 0;
    };
    // Two lists are kept, and a quarter of the tree is in the making.
    const size_t bytes = bytes_on(3) + bytes_on(2) + (has_two_phases ? 4 : 16) * position_bits / 8;
    const double solutions = std::exp2(5 * b + c) / std::exp2(fsb48_rows);
    return {b, c, bytes_on(3), bytes_on(2), static_cast<double>(bytes << b), expected_runs(solutions)};
}

}  // namespace

std::vector<Tradeoff> chapter_tradeoffs() {
    return {tradeoff(36, true), tradeoff(37, true), tradeoff(38, true), tradeoff(38, false)};
}

Hours chapter_hours() {
    // What the chapter has timed.
    constexpr double half_tree = 32;
    constexpr double quarter_tree = 14;
    constexpr double merge = 4;
    constexpr double last_merge = 3.5;
    constexpr double half_tree_with_positions = 33;
    return {half_tree + quarter_tree, quarter_tree + merge + last_merge, tradeoff(37, true).runs,
            2 * half_tree_with_positions};
}

size_t Scaling::storage() const {
    return ceil_log2(lists) + list_bits;
}

double Scaling::time() const {
    // The lists are 2^(i - 1), or 2^(i - 2) in Pollard's variant. Either way a run controls so many bits.
    const auto controlled = static_cast<double>((ceil_log2(lists) + 1) * list_bits);
    const double uncontrolled = std::max(static_cast<double>(entry_bits) - controlled, 0.0);
    return static_cast<double>(storage()) + uncontrolled / (is_pollard ? 2 : 1);
}

std::vector<Scaling> chapter_scalings() {
    return {{48, false, 16, 38, 190, 5, 42},      {160, false, 16, 127, 632, 17, 131},
            {160, true, 16, 60, 630, 9, 224},     {224, false, 16, 177, 884, 24, 181},
            {224, true, 16, 60, 858, 13, 343},    {256, false, 16, 202, 1010, 27, 206},
            {256, true, 16, 60, 972, 14, 386},    {256, true, 32, 56, 1024, 18, 405, true},
            {384, false, 16, 291, 1453, 39, 295}, {384, true, 32, 60, 1467, 18, 618.5, true},
            {512, false, 16, 393, 1962, 53, 397}, {512, true, 32, 60, 1956, 24, 863, true}};
}

}  // namespace lanewise::wagner
