// Finding the records of two parts that have equal keys.
#pragma once

#include <functional>
#include <span>

#include "analysis/wagner/problem.hpp"
#include "base/buffer.hpp"

namespace lanewise::wagner {

struct Pair {
    uint32_t left;
    uint32_t right;
};

[[nodiscard]] inline bool have_equal_bits(const uint8_t* a, const uint8_t* b, size_t bits) {
    return std::equal(a, a + bits / 8, b) && (a[bits / 8] ^ b[bits / 8]) % pow2(bits % 8) == 0;
}

/// The left records are chained by their keys. A chain has about one record, so a loop along it would be
/// mispredicted nearly every time. Instead a block of right records takes one step at a time, and those whose
/// chains have ended are left out by arithmetic. The loads of a step are then independent too.
class Join {
public:
    using Take = std::function<void(std::span<const Pair>)>;

    /// For parts of up to so many records.
    explicit Join(size_t capacity);

    [[nodiscard]] static size_t memory_bytes(size_t capacity);

    /// Passes on the pairs that agree in their lowest `key_bits` bits, which are at most most_key_bits.
    /// Returns false if it has stopped early, because it met far more than `expected` of them.
    [[nodiscard]] bool run(Records left, Records right, size_t key_bits, size_t expected, const Take& take);

    /// Of the records with equal values, it keeps the one with the least tag. They would multiply in a merge,
    /// and give no new sums.
    void drop_repeats(Records& records, size_t value_bits);

private:
    Buffer heads_;
    Buffer links_;
};

}  // namespace lanewise::wagner
