// The kernels that step many walks at once, one for each genus and width of field.
#pragma once

#include "analysis/rho/rules.hpp"
#include "lanewise/backend.hpp"

namespace lanewise::rho {

/// Every kernel's lanes divide this.
inline constexpr size_t walk_multiple = 32;

/// The walks of one pack that are at a distinguished point.
struct Hits {
    uint32_t pack;
    uint32_t lanes;
};

/// One round of an engine. Numbers are plain arrays of limbs.
struct Round {
    const void* stepper;
    const uint64_t* table;
    uint64_t* packs;  ///< And one more, for the kernel's own use.
    size_t count;
    uint64_t* product;  ///< Of all denominators, and then R^2 divided by that.
    Hits* hits;         ///< Room for `count`.
    uint64_t discarded;
};

/// A *pack* has a word for each lane in each of these places: the limbs of the coordinates; the four parts of
/// a Heading; the limbs of the denominator; and then what only the kernel reads.
struct Kernel {
    size_t genus;
    size_t bits;  ///< Of the largest p.
    bool folded;  ///< It is only for the primes of FoldedField.
    size_t lanes;
    size_t limbs;
    size_t radix;
    size_t r_bits;
    size_t pack_bytes;
    size_t stepper_bytes;

    /// There are `constant_count` numbers.
    void (*prepare)(void* stepper, const Rules& rules, const uint64_t* numbers);

    /// It moves no walk, and so may be called again.
    void (*begin)(Round& round);

    /// Returns the number of hits.
    size_t (*finish)(Round& round);
};

/// The best come first.
struct WalkKernels {
    Backend backend;
    const Kernel* first;
    size_t count;

    static const WalkKernels portable;
    static const WalkKernels avx2;
    static const WalkKernels avx512;
    static const WalkKernels neon;

    /// On GMP, for every field that is too wide for the others.
    static const WalkKernels wide;
};

}  // namespace lanewise::rho
