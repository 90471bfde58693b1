// The kernels for quasi-cyclic codes (Chou's thesis, chapter 5), as each back end exports them. They work in
// the ring GF(2)[x] / (x^r - 1). All is secret but the shape and the lengths of lists.
//
// An element is Shape::padded_words() words. Bit i is the coefficient of x^i, and all bits from r on are
// zero. Elements, leaves and working memory are aligned for any vector.
#pragma once

#include "crypto/qcbits/shape.hpp"
#include "lanewise/backend.hpp"

namespace lanewise::qcbits {

/// An element, and what Kernels::split has made of it.
struct Factor {
    const uint64_t* element;
    const uint64_t* leaves;
};

/// A walk visits a list of indices in ascending order, in steps of at most this. To bridge long gaps it also
/// stops at every multiple of it, so its length does not depend on the list.
inline constexpr size_t longest_step = 1016;

struct Step {
    uint16_t distance;
    uint16_t counted;  ///< 1 if it ends on an index of the list, and otherwise 0.
};

LANEWISE_INLINE constexpr size_t walk_length(size_t r, size_t indices) {
    return round_up(indices + r / longest_step, 4);
}

/// Walks are no longer than this, so a count has eight bits.
inline constexpr size_t longest_walk = 252;
inline constexpr size_t count_bits = 8;

/// Asks for the positions whose count is at least `least`, which is below 256.
struct Threshold {
    uint64_t least;
    uint64_t* positions;
};

/// Enough working memory for any one call.
LANEWISE_INLINE size_t work_words(const Shape& shape) {
    const size_t product = 2 * shape.leaf_words() + 2 * shape.padded_words();
    const size_t counters = (2 * count_bits + 2) * shape.padded_words();
    return product > counters ? product : counters;
}

struct Kernels {
    Backend backend;

    /// Writes Shape::leaf_words() words, in an order of the back end's own.
    void (*split)(const Shape& shape, uint64_t* leaves, const uint64_t* a);

    /// Adds a[i] * b[i] to `sum` for each i below `count`. The sum may be one of the factors.
    void (*add_products)(const Shape& shape, uint64_t* sum, const Factor* a, const Factor* b, size_t count,
                         uint64_t* work);

    /// Both work in place.
    void (*square)(const Shape& shape, uint64_t* a, uint64_t* work);
    void (*square_repeatedly)(const Shape& shape, uint64_t* a, const Frobenius& map, uint64_t* work);

    /// From the last index to the first, replaces each by its place in the list if a later one has its value.
    /// No index is below its place, or above 2^31. The array has room for a multiple of 16.
    void (*make_distinct)(uint32_t* indices, size_t count);

    /// The sum of x^(index - first), over those of the indices for which that exponent is from 0 to r - 1.
    void (*scatter)(const Shape& shape, uint64_t* out, const uint32_t* indices, size_t count, size_t first);

    /// Writes the walk_length(r, count) steps through indices below r.
    void (*plan_walk)(size_t r, Step* steps, const uint32_t* indices, size_t count);

    /// The count at position j is the sum of s[(j + p) mod r] over the indices p of the walk.
    void (*count)(const Shape& shape, const Threshold* thresholds, size_t threshold_count, const uint64_t* s,
                  const Step* steps, size_t length, uint64_t* work);

    static const Kernels portable;
    static const Kernels avx2;
    static const Kernels avx512;
    static const Kernels neon;
};

}  // namespace lanewise::qcbits
