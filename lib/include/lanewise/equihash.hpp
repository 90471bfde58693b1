// Equihash, the proof of work of Biryukov and Khovratovich, as Zcash defines it.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "lanewise/bytes.hpp"
#include "lanewise/error.hpp"

namespace lanewise::equihash {

/// 2^k indices.
using Solution = std::vector<std::uint32_t>;

/// An `input` below is all that is hashed before an index: for Zcash, the header up to the end of its nonce.
class Parameters {
public:
    /// Throws Error, which names the rule that they break.
    explicit Parameters(std::size_t n = 200, std::size_t k = 9, std::string prefix = "ZcashPoW");

    [[nodiscard]] std::size_t n() const { return n_; }
    [[nodiscard]] std::size_t k() const { return k_; }
    [[nodiscard]] const std::string& prefix() const { return prefix_; }

    /// So many bits cancel at each level.
    [[nodiscard]] std::size_t digit_bits() const { return n_ / (k_ + 1); }

    /// Of a solution in a block.
    [[nodiscard]] std::size_t encoded_bytes() const { return (digit_bits() + 1) << (k_ - 3); }

private:
    std::size_t n_;
    std::size_t k_;
    std::string prefix_;
};

/// Why it is no solution. Nothing if it is one.
[[nodiscard]] std::optional<std::string> find_flaw(const Parameters& parameters, ByteView input,
                                                   const Solution& solution);

// Each throws Error if the length is wrong, or an index is too large.
[[nodiscard]] Bytes encode(const Parameters& parameters, const Solution& solution);
[[nodiscard]] Solution decode(const Parameters& parameters, ByteView bytes);

struct Solutions {
    std::vector<Solution> found;  ///< In order, and each has passed find_flaw.

    /// Whether there is no other. It is false only if a list grew to several times its expected size, which
    /// happens when k is too large for n.
    bool is_complete;
};

/// It keeps its memory from one input to the next. Each thread needs its own.
class Solver {
public:
    /// Throws Error if a digit has more than 26 bits.
    explicit Solver(const Parameters& parameters);
    Solver(const Solver&) = delete;
    Solver& operator=(const Solver&) = delete;
    ~Solver();

    /// About what it will use. It throws as the constructor does.
    [[nodiscard]] static std::size_t memory_bytes(const Parameters& parameters);

    [[nodiscard]] Solutions solve(ByteView input);

private:
    class Search;
    std::unique_ptr<Search> search_;
};

}  // namespace lanewise::equihash
