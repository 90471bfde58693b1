// The sizes and encodings of Parallel-CFS (McBits, section 7), which docs/formats.md describes.
#pragma once

#include "crypto/mcbits/code.hpp"

namespace lanewise::cfs {

using mceliece::Code;

inline constexpr size_t parts = 3;    ///< The paper's lambda: how many hashes are signed.
inline constexpr size_t guesses = 2;  ///< Its delta: how many errors beyond t a part has.
inline constexpr size_t max_weight = 8 + guesses;

// The first byte of each hashed string.
inline constexpr uint8_t tag_message = 0x03;
inline constexpr uint8_t tag_expand = 0x41;
inline constexpr uint8_t tag_guess = 0x42;
inline constexpr uint8_t tag_checksum = 0x43;

/// Returns body<F, t>() for the code's field F.
template <class Body>
LANEWISE_INLINE auto with_shape(const Code& code, Body body) {
    if (code.m == 12) {
        return body.template operator()<arith::BinaryField<12, 0b1001>, 6>();
    }
    return body.template operator()<arith::BinaryField<20, 0b1001>, 8>();
}

/// Lists of elements are stored in chunks of this many, bitsliced: m strings of chunk_size bits.
inline constexpr size_t chunk_size = 512;

LANEWISE_INLINE constexpr size_t sliced_bytes(const Code& code, size_t elements) {
    return code.m * elements / 8;
}

/// The offset in such a list of plane b of the elements from `first` on, which is a multiple of 8.
LANEWISE_INLINE constexpr size_t plane_offset(size_t m, size_t first, size_t b) {
    return ((first / chunk_size * m + b) * chunk_size + first % chunk_size) / 8;
}

/// The offsets of the fields of a secret key, which begins with a line of text.
struct SecretKeyLayout {
    static constexpr char magic[] = "lanewise-cfs-secret-key/";
    static constexpr char header[] = "lanewise-cfs-secret-key/1\n";

    static constexpr size_t header_bytes = 32;

    size_t seed = header_bytes;
    size_t goppa = 64;
    size_t support = 128;
    size_t checksum;
    size_t size;

    constexpr explicit SecretKeyLayout(const Code& code)
        : checksum(support + sliced_bytes(code, code.n)), size(checksum + 16) {}
};

}  // namespace lanewise::cfs
