// Curve25519, as the back ends export it. Kernels compute in the field and no more: the digits of scalars,
// encodings and all checks are left to code that every back end shares.
#pragma once

#include "crypto/curve25519/columns.hpp"
#include "lanewise/backend.hpp"

namespace lanewise::curve25519 {

/// A point of a sum has a table of so many: P, 3P, ..., 15P.
inline constexpr size_t odd_multiples = 8;

/// The most that a design takes for one of those.
inline constexpr size_t addend_bytes = 320;

/// Adds an addend, and then doubles the sum. `base_addends` come first, and then the points' tables.
struct SumStep {
    uint16_t addend;
    uint8_t doublings;
    bool negative;
};

struct SumPlan {
    const Quad* points;
    size_t point_count;
    const SumStep* steps;
    size_t step_count;
};

/// One way to make a single operation fast. Time depends on no value, except in sum_vartime.
struct Design {
    const char* name;

    /// The first four lanes of both inputs are alike, and lane 0 gets the result, as ladder.hpp says.
    void (*ladder)(PointBlock& out, const NumberBlock& scalars, const NumberBlock& points);

    /// Into lane 0, from digits in radix 32.
    void (*base_multiple)(PointBlock& out, const Digits& scalar);

    /// Raises lanes 0 and 1 to the power (p - 5) / 8, and may spoil the others.
    void (*raise_two)(NumberBlock& block);

    /// `work` has room for the points' tables, and is aligned for any vector.
    void (*sum_vartime)(Quad& out, const SumPlan& plan, void* work);

    static const Design portable;
    static const Design avx2_mulx;
    static const Design avx2_paired;
    static const Design avx2_four_way;
    static const Design avx2_four_way_fma;
    static const Design avx512_four_way;
    static const Design neon_paired;
};

/// Points, and the digits in radix 16 of a scalar for each.
struct Term {
    const PointBlock* points;
    const DigitBlock* scalars;
};

inline constexpr size_t most_terms = 2;

/// One operation in each lane, on arrays of blocks with `count` lanes in all. The rest of the last block may
/// be worked on too. Time depends on no value.
struct LaneKernels {
    Backend backend;

    /// As ladder.hpp says.
    void (*ladder)(PointBlock* out, const NumberBlock* scalars, const NumberBlock* points, size_t count);

    /// Raises to the power (p - 5) / 8.
    void (*raise)(NumberBlock* numbers, size_t count);

    /// Adds multiples from the first rows of a comb.
    void (*add_multiples)(PointBlock* points, const CombRow* comb, size_t rows, const DigitBlock* scalars,
                          size_t count);

    /// The sum of up to `most_terms` multiples, by their first digits. `out` may be one of their points.
    void (*sum_multiples)(PointBlock* out, const Term* terms, size_t term_count, size_t digits, size_t count);

    void (*add)(PointBlock* points, const PointBlock* others, size_t count);
    void (*twice)(PointBlock* points, size_t times, size_t count);

    /// Divides y and x by z with one inversion, and spoils z and t. No z of these blocks may be zero.
    void (*normalize)(PointBlock* points, size_t count);

    /// Turns such a y and x into a comb's entry, in y, x and t.
    void (*to_entries)(PointBlock* points, size_t count);

    static const LaneKernels portable;
    static const LaneKernels avx2;
    static const LaneKernels avx512;
    static const LaneKernels neon;
};

}  // namespace lanewise::curve25519
