// The kernels for quasi-cyclic codes (Chou's thesis, chapter 5), as each back end exports them. They work in
// the ring GF(2)[x] / (x^r - 1). All is secret but r and the lengths of lists.
#pragma once

#include "base/bits.hpp"
#include "lanewise/backend.hpp"

namespace lanewise::qcbits {

/// Elements are this long, which is a whole number of vectors. One more vector fits after the largest r.
inline constexpr size_t max_words = 656;

/// Bit i is the coefficient of x^i. All bits from r on are zero.
struct Element {
    alignas(64) uint64_t words[max_words];
};

/// The bits of a count, for lists of fewer than 256 indices.
inline constexpr size_t count_bits = 8;

/// A number for each position, bitsliced.
struct Counts {
    Element planes[count_bits];
};

/// Working memory for any one call.
struct Workspace {
    alignas(64) uint64_t words[10 * max_words];
};

struct Kernels {
    Backend backend;

    /// Adds a * b to `sum`, which may be either of them.
    void (*add_product)(size_t r, Element& sum, const Element& a, const Element& b, Workspace& work);

    /// The element with ones at index - first, for those of the indices for which that is from 0 to r - 1.
    /// Indices are below 2^31.
    void (*scatter)(size_t r, Element& out, const uint32_t* indices, size_t count, size_t first);

    /// At position j, the sum of s[(j + p) mod r] over the indices p, which are below r.
    void (*count)(size_t r, Counts& counts, const Element& s, const uint32_t* indices, size_t length,
                  Workspace& work);

    /// The positions whose count is at least the threshold, which is below 256.
    void (*at_least)(size_t r, Element& out, const Counts& counts, uint64_t threshold);

    static const Kernels portable;
    static const Kernels avx2;
    static const Kernels avx512;
};

/// The bits of word i that lie below r.
LANEWISE_INLINE constexpr uint64_t word_mask(size_t r, size_t i) {
    return i < r / 64 ? ~uint64_t{0} : i == r / 64 ? pow2(r % 64) - 1 : 0;
}

/// The words that kernels work on: whole vectors on every back end.
LANEWISE_INLINE constexpr size_t padded_words(size_t r) {
    return round_up(r / 64 + 1, 8);
}

}  // namespace lanewise::qcbits
