// FSB48's compression function, and smaller ones that are made by the same rules.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>

#include "base/bits.hpp"

namespace lanewise::wagner {

/// Toy-L has 24 blocks of 2^L columns, and 16 (L - 2) rows. Toy-14 is FSB48.
class Toy {
public:
    static constexpr size_t least = 6;
    static constexpr size_t most = 14;
    static constexpr size_t blocks = 24;

    /// Row i is bit i.
    using Column = std::array<uint64_t, 3>;

    /// Throws Error unless there is such a member.
    explicit Toy(size_t block_bits);

    [[nodiscard]] size_t block_bits() const { return block_bits_; }
    [[nodiscard]] size_t rows() const { return 16 * (block_bits_ - 2); }
    [[nodiscard]] size_t columns() const { return blocks << block_bits_; }
    [[nodiscard]] size_t prime() const { return prime_; }
    [[nodiscard]] Column column(size_t index) const;

    /// Why the columns, in any order, are no collision. Nothing if they are one.
    [[nodiscard]] std::optional<std::string> flaw(std::span<const uint64_t> indices) const;

private:
    size_t block_bits_;
    size_t prime_;
};

}  // namespace lanewise::wagner
