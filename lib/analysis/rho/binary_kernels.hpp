// The kernels for binary curves.
#pragma once

#include "analysis/rho/kernels.hpp"

namespace lanewise::rho {

/// One round of the bitsliced Frobenius walk. A *slice* is one bit of an element for each lane, and a pack
/// has the m slices of x in the normal basis, those of y, one slice that marks the walks that have ended, and
/// then what only the kernel reads.
struct SlicedRound {
    uint64_t* packs;
    size_t count;
    uint64_t a;
    uint64_t cutoff;
};

struct SlicedKernel {
    size_t degree;
    size_t lanes;
    size_t pack_slices;

    /// Marks the walks that are at a distinguished point, and moves none. Returns false if some are stuck;
    /// then it marks only those.
    bool (*begin)(const SlicedRound& round);

    void (*finish)(const SlicedRound& round);
};

/// For one, two and three limbs.
struct BinaryKernels {
    Backend backend;
    Kernel adding[3];
    Kernel frobenius[3];
    MapLayout layout;

    static const BinaryKernels portable;
    static const BinaryKernels avx2;
    static const BinaryKernels vpclmul_avx2;
    static const BinaryKernels avx512;
    static const BinaryKernels neon;

    /// The fastest of the active back end.
    [[nodiscard]] static const BinaryKernels& active();
};

/// For the fields that have circuits.
struct SlicedKernels {
    Backend backend;
    SlicedKernel each[2];

    static const SlicedKernels portable;
    static const SlicedKernels avx2;
    static const SlicedKernels avx512;
    static const SlicedKernels neon;
};

}  // namespace lanewise::rho
