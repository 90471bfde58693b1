// Strikes the candidates of a window that have a small factor.
#pragma once

#include "analysis/cm/split_primes.hpp"
#include "analysis/cm/window.hpp"

namespace lanewise::cm {

/// One bit for each index, for one of a candidate's three numbers. A prime q divides f(u) where u is +-v
/// times the root of -D, so no square root is taken here.
class Sieve {
public:
    /// It begins at index `first`, and sieves f(u + offset).
    Sieve(const Window& window, std::span<const SplitPrime> primes, uint32_t first, long offset);

    /// Sets the bits of the next 64 * size indices that a prime strikes, and clears the others. The array has
    /// room for `slack` more words.
    void fill(uint64_t* struck, size_t size);

    static constexpr size_t slack = 8;

private:
    /// The distances to the next two indices that the prime strikes.
    struct Striker {
        uint32_t prime;
        uint32_t next[2];
    };

    /// A small prime's bits repeat after `prime` bytes, and are copied from there.
    struct Tile {
        size_t period;
        size_t phase;
        Bytes bytes;
    };

    void add(const Striker& striker);

    std::vector<Tile> tiles_;
    std::vector<Striker> strikers_;
};

/// A candidate that the sieve has left.
struct Survivor {
    uint32_t index;
    unsigned sides;  ///< Bit s is set if side s may be the curve's order.
};

/// The survivors of a range of a window, in order.
class Survivors {
public:
    /// `begin` is a multiple of 64.
    Survivors(const Recipe& recipe, const Window& window, std::span<const SplitPrime> primes, uint32_t begin,
              uint32_t end);

    [[nodiscard]] std::optional<Survivor> next();

private:
    void sieve_block();

    bool twist_secure_;
    uint64_t pattern_;
    uint32_t position_;
    uint32_t end_;
    size_t block_words_;
    std::vector<Sieve> sieves_;
    std::array<std::vector<uint64_t>, 3> struck_;
    uint64_t last_word_ = 0;
    std::vector<Survivor> ready_;
    size_t taken_ = 0;
};

}  // namespace lanewise::cm
