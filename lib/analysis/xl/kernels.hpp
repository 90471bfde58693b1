// The two loops in which a solver spends its time: a small matrix times scattered rows, and exhaustive
// search.
#pragma once

#include "analysis/xl/field.hpp"
#include "base/bits.hpp"

namespace lanewise::xl {

/// Rows are worked on in strips of so many elements.
inline constexpr size_t strip = 64;

/// Row i is at base + index[i] * stride. Without an index, it is at base + i * stride.
template <class Byte>
struct Rows {
    Byte* base = nullptr;
    size_t stride = 0;
    const uint32_t* index = nullptr;

    LANEWISE_INLINE Byte* operator[](size_t i) const {
        return base + (index != nullptr ? index[i] : i) * stride;
    }

    LANEWISE_INLINE operator Rows<const uint8_t>() const { return {base, stride, index}; }
};

/// out[r] is the sum of factor(r, k) in[k] over all k, with or less addend[r] if that has a base. The rows
/// may coincide: a strip of all inputs is read before any of it is written.
struct Product {
    Rows<uint8_t> out;
    Rows<const uint8_t> in;
    size_t width;  ///< Whole strips.
    Rows<const uint8_t> addend = {};
    bool subtracts = false;

    /// The index of the next product's inputs, if that has the same base. They are fetched meanwhile.
    const uint32_t* next_index = nullptr;
};

struct Multiplier {
    // Factors are prepared in blocks of `height` rows and `depth` columns.
    size_t height;
    size_t depth;
    size_t block_bytes;
    size_t work_bytes;  ///< For each block of a row.

    /// The factors' rows have zeros up to a multiple of 8. All blocks of a row lie together.
    void (*prepare)(const Field& field, void* blocks, Rows<const uint8_t> factors, size_t rows,
                    size_t columns);

    /// For the first `rows` of those.
    void (*multiply)(const Product& product, const void* blocks, size_t rows, size_t columns, void* work);
};

/// A system over GF(2) in which bit e of each word belongs to equation e. Only the first 48 are tried.
struct Cube {
    static constexpr size_t least_variables = 13;
    static constexpr size_t most_variables = 32;

    size_t variables;
    uint64_t quadratic[most_variables][most_variables];  ///< Symmetric, with zeros on its diagonal.
    uint64_t linear[most_variables];
    uint64_t constant;

    /// It gets each point that they all hold at, until it returns false.
    bool (*visit)(void* visitor, uint32_t point);
    void* visitor;
};

struct Kernels {
    Multiplier gf2, gf16, gf31, gf256;
    void (*search)(const Cube& cube);

    static const Kernels portable;
    static const Kernels avx2;
    static const Kernels avx512;
    static const Kernels neon;
};

}  // namespace lanewise::xl
