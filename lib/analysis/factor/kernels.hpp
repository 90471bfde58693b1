// Attempts to split many numbers at once, as each back end exports them. Nothing in this folder is secret.
#pragma once

#include "base/compiler.hpp"
#include "lanewise/backend.hpp"

namespace lanewise::factor {

enum class Method : uint8_t {
    fermat,       ///< The result is 2^(1 - n) modulo n: 1 for every prime.
    p_minus_one,  ///< The result is a divisor of n, which may be 1 or n.
    ecm,          ///< Likewise.
};

/// A step of ECM's first stage: doublings, each of which also negates, and then the base is added. The flags
/// are in the low bits.
struct Link {
    static constexpr unsigned subtracts = 1;
    static constexpr unsigned ends_block = 2;  ///< The result becomes the base.
    static constexpr unsigned doublings_shift = 2;
};

/// What a method does, the same in every lane. The second stage works on numbered multiples of the first
/// stage's result Q. The first three are Q, 2Q and 4Q.
struct Program {
    /// A part of `code`.
    struct Part {
        uint32_t begin, end;
    };

    Method method;
    uint32_t twos;  ///< The doublings, or squarings, that the first stage has besides `first_stage`.
    uint32_t multiples;
    uint32_t babies;   ///< How many of `used` are baby steps.
    Part first_stage;  ///< Links; for p - 1, the bits of the exponent less one, 16 at a time from the top.
    Part sums;   ///< For each further multiple: two earlier ones that add up to it, and their difference.
    Part used;   ///< The multiples that `pairs` names, baby steps first.
    Part pairs;  ///< A giant step and a baby step, an even number of times.
    const uint16_t* code;
};

/// Numbers travel in tiles. Each row of a tile has one 64-bit word of each of its numbers, so that vectors
/// and warps read it alike. The rows of n come first. Those of the result follow, and hold a curve's X
/// before; ECM has Y and Z after them.
inline constexpr size_t tile_lanes = 16;

LANEWISE_INLINE constexpr size_t tile_size(Method method, size_t words) {
    return tile_lanes * words * (method == Method::ecm ? 4 : 2);
}

/// A curve's coordinates are below n, or have at most so many bits.
inline constexpr size_t small_coordinate_bits = 48;

/// What a kernel takes: odd numbers of up to `bits` bits.
struct Size {
    size_t bits;
    size_t words;
    size_t width;           ///< How many numbers take as long as one. Spare lanes may hold anything.
    size_t multiple_bytes;  ///< The scratch for each multiple of a program, for `width` numbers.
};

inline constexpr size_t max_sizes = 12;

/// The scratch is aligned to 64 bytes.
using Kernel = void (*)(const Program& program, uint64_t* tiles, size_t count, void* scratch);

/// Trial division looks at a number in digits of so many bits, and at so many primes in a block.
inline constexpr size_t trial_digit_bits = 20;
inline constexpr size_t trial_block = 64;

struct FactorKernels {
    Backend backend;
    size_t count;
    Size sizes[max_sizes];  ///< Ascending.
    Kernel run[max_sizes];

    /// Sets bit j of suspects[b] if the sum of digits[i] * weights[i * stride + b * trial_block + j] is at
    /// most `limit`, modulo 2^32.
    void (*find_suspects)(uint64_t* suspects, size_t blocks, const uint32_t* digits, size_t size,
                          const uint32_t* weights, size_t stride, uint32_t limit);

    static const FactorKernels portable;
    static const FactorKernels avx2;
    static const FactorKernels avx2_fma;  ///< One size, below those of avx2.
    static const FactorKernels avx512;
    static const FactorKernels neon;
};

}  // namespace lanewise::factor
