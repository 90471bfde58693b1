// The sizes of a search.
//
// At level j the first j digits of every string are zero. The next digit is a bucket and a key. An entry is a
// tag of 4 bytes, and the string from the byte in which its key begins.
#pragma once

#include <algorithm>

#include "analysis/equihash/strings.hpp"

namespace lanewise::equihash {

struct Layout {
    explicit Layout(const Parameters& of) : parameters(of) {}

    Parameters parameters;
    size_t levels = parameters.k();
    size_t digit_bits = parameters.digit_bits();

    /// A bucket should fit the L2 cache, and the ends of all buckets the L1 cache.
    size_t key_bits = std::min(digit_bits, std::clamp<size_t>((digit_bits + 2) / 2, 10, 12));
    size_t bucket_bits = digit_bits - key_bits;
    size_t buckets = pow2(bucket_bits);

    // A tag has the places of two entries in their bucket, and the lowest bits of that bucket's number.
    size_t low_bits = std::min<size_t>(bucket_bits, 4);
    size_t slot_bits = std::min<size_t>((32 - low_bits) / 2, 15);
    size_t most_slots = pow2(slot_bits);
    size_t most_pairs = 2 * most_slots;  ///< Of one bucket.

    /// A level stops growing here. Each doubles the relative error of the last one's size.
    size_t most_entries = list_size(parameters) + 65536 +
                          std::min(3 * list_size(parameters), pow2(levels + 2 + (digit_bits + 1) / 2));

    [[nodiscard]] size_t first_bit(size_t level) const { return level * digit_bits + bucket_bits; }
    [[nodiscard]] size_t string_bytes(size_t level) const {
        return parameters.n() / 8 - first_bit(level) / 8;
    }
    [[nodiscard]] size_t entry_bytes(size_t level) const { return 4 + string_bytes(level); }
};

}  // namespace lanewise::equihash
