// The fields and systems of xl-solve from their definitions.
#pragma once

#include "analysis/xl/system.hpp"
#include "support/testing.hpp"

namespace lanewise::test {

inline constexpr size_t mq_orders[] = {2, 16, 31, 256};

/// sum + a b.
inline uint8_t add_product(size_t order, size_t sum, size_t a, size_t b) {
    if (order == 31) {
        return static_cast<uint8_t>((sum + a * b) % 31);
    }
    for (; b != 0; b /= 2) {
        sum ^= b % 2 * a;
        a = 2 * a < order ? 2 * a : 2 * a ^ (order == 16 ? 0x13 : 0x11d);
    }
    return static_cast<uint8_t>(sum);
}

inline bool vanishes(const xl::System& system, Bytes x) {
    x.push_back(1);
    const size_t order = system.field->order;
    for (size_t e = 0; e < system.equations(); ++e) {
        const uint8_t* term = system.polynomials[e];
        uint8_t sum = 0;
        for (size_t j = 0; j < x.size(); ++j) {
            for (size_t i = 0; i <= j; ++i) {
                sum = add_product(order, sum, *term++, add_product(order, 0, x[i], x[j]));
            }
        }
        if (sum != 0) {
            return false;
        }
    }
    return true;
}

inline xl::Matrix random_matrix(Rng& rng, size_t order, size_t rows, size_t columns) {
    xl::Matrix a(rows, columns);
    for (size_t r = 0; r < rows; ++r) {
        std::generate_n(a[r], columns, [&] { return rng.below(order); });
    }
    return a;
}

}  // namespace lanewise::test
