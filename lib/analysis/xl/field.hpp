// The four fields. An element is one byte everywhere, which in characteristic 2 has x^i in bit i.
#pragma once

#include "base/compiler.hpp"

namespace lanewise::xl {

struct Field {
    size_t order;
    size_t bits;  ///< Of an element in characteristic 2, and otherwise 0.
    uint8_t products[256][256];
    uint8_t inverses[256];

    /// In characteristic 2, byte j is the element times x^j.
    uint64_t images[256];

    [[nodiscard]] LANEWISE_INLINE uint8_t times(uint8_t a, uint8_t b) const { return products[a][b]; }

    [[nodiscard]] LANEWISE_INLINE uint8_t plus(uint8_t a, uint8_t b) const {
        return static_cast<uint8_t>(bits != 0 ? a ^ b : a + b - (a + b < 31 ? 0 : 31));
    }

    [[nodiscard]] LANEWISE_INLINE uint8_t negative(uint8_t a) const {
        return static_cast<uint8_t>(bits != 0 || a == 0 ? a : 31 - a);
    }
};

/// GF(16) is modulo x^4 + x + 1, and GF(256) modulo x^8 + x^4 + x^3 + x^2 + 1. Throws Error unless the order
/// is 2, 16, 31 or 256.
[[nodiscard]] const Field& field_of(uint64_t order);

}  // namespace lanewise::xl
