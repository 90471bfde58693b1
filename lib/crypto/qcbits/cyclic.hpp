// What x^r = 1 means for strings of bits.
#pragma once

#include "arith/lanes.hpp"
#include "crypto/qcbits/shape.hpp"

namespace lanewise::qcbits {

/// The vector of bits that begins at a public position. It reads one word more.
template <class L>
LANEWISE_INLINE typename L::Vec bits_at(const uint64_t* words, size_t position) {
    using Vec = typename L::Vec;
    const uint64_t* const from = words + position / 64;
    return load<Vec>(from) >> position % 64 | load<Vec>(from + 1) << 1 << (63 - position % 64);
}

/// Clears the bits of an element from r on, to the end of their vector.
template <class L>
LANEWISE_INLINE void trim(const Shape& shape, uint64_t* a) {
    using Vec = typename L::Vec;
    const size_t last = shape.r / 64;
    const Vec places = L::template iota<Vec>();
    const Vec whole = L::bit_mask(places - last % L::words, 63);
    const Vec begun = L::bit_mask(places - (last % L::words + 1), 63);
    uint64_t* const end = a + last - last % L::words;
    store(end, load<Vec>(end) & (whole | (begun & (pow2(shape.r % 64) - 1))));
}

/// Copies an element, and lets its first 512 bits follow it again.
LANEWISE_INLINE void copy_periodic(const Shape& shape, uint64_t* out, const uint64_t* a) {
    __builtin_memcpy(out, a, 8 * shape.words);
    uint64_t* const seam = out + shape.r / 64;
    for (size_t i = 0; i < 8; ++i) {
        seam[i] |= a[i] << shape.r % 64;
        seam[i + 1] = a[i] >> 1 >> (63 - shape.r % 64);
    }
}

/// out = base + wide mod (x^r - 1), where `wide` has a degree below 2r and is zero for a vector beyond that.
/// A null base is zero.
template <class L>
LANEWISE_INLINE void reduce(const Shape& shape, uint64_t* out, const uint64_t* base, const uint64_t* wide) {
    using Vec = typename L::Vec;
    for (size_t i = 0, words = shape.words, r = shape.r; i < words; i += L::words) {
        const Vec folded = load<Vec>(wide + i) ^ bits_at<L>(wide + i, r);
        store(out + i, base != nullptr ? folded ^ load<Vec>(base + i) : folded);
    }
    trim<L>(shape, out);
}

}  // namespace lanewise::qcbits
