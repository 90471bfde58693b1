// Pairings and their groups, as the back ends export them. Kernels take points that are on their curves, and
// leave encodings and the digits of scalars to code that every back end shares. Time depends on no value.
//
// An array has an item for each lane, unless more are named.
#pragma once

#include "crypto/pairing/parameters.hpp"

namespace lanewise::bn {

inline constexpr size_t most_lanes = 8;

/// So many pairs in a lane can share their squarings.
inline constexpr size_t most_rounds = 8;

struct Pair {
    G1Point p;  ///< If it is infinite, the pair does not count, but q is still judged.
    G2Point q;  ///< Finite.

    /// Null, or what `walk` of the same design has made of q. Designs with several lanes ignore it.
    const void* lines;
};

/// One representation of the field, with one pairing on all lanes of a register or with one in each.
struct Design {
    const char* name;
    size_t lanes;
    size_t line_bytes;

    /// The product of Miller's loops. Pair j of a lane is at j * lanes + lane, and so is the mask of whether
    /// its q is in G2. A lane with any other q has a meaningless value.
    void (*miller)(const Parameters& curve, Value* values, uint64_t* in_g2, const Pair* pairs, size_t rounds);

    /// Only those masks, for finite points. Unless `lines` is null, it gets one for each step, and is aligned
    /// for any vector.
    void (*walk)(const Parameters& curve, uint64_t* in_g2, void* lines, const G2Point* q);

    void (*multiply)(const Parameters& curve, Value* values, const Value* factors);
    void (*final_power)(const Parameters& curve, Value* values, pairing::Exponent exponent);

    static const Design portable;
    static const Design avx2_limbs;
    static const Design avx2_limbs_batch;
    static const Design avx512_limbs;
    static const Design avx512_limbs_batch;
    static const Design neon_limbs_batch;

    // These are for bn256 alone, and need FMA.
    static const Design avx2_doubles;
    static const Design avx2_doubles_batch;
};

/// A scalar in `rank` parts, each in radix 16 with digits from -8 to 7, lowest first.
struct Digits {
    LANEWISE_INLINE static constexpr size_t length(size_t rank) { return rank == 2 ? 33 : 17; }

    std::int8_t digit[68];
};

template <class Item>
struct Multiplication {
    size_t lanes;

    /// The items are in the group of order n.
    void (*run)(const Parameters& curve, Item* items, const Digits* scalars);
};

template <class Point>
struct PointKernels {
    void (*add)(const Parameters& curve, Point& p, const Point& q);
    Multiplication<Point> single;
    Multiplication<Point> batch;
};

struct GroupKernels {
    PointKernels<G1Point> g1;
    PointKernels<G2Point> g2;
    Multiplication<Value> gt;
    uint64_t (*is_in_gt)(const Parameters& curve, const Value& value);

    static const GroupKernels portable;
    static const GroupKernels avx2;
    static const GroupKernels avx512;
};

// Whether a point is on its curve. Infinity is.
[[nodiscard]] uint64_t on_curve_mask(const Parameters& curve, const G1Point& p);
[[nodiscard]] uint64_t on_curve_mask(const Parameters& curve, const G2Point& q);

/// For the back ends whose lanes a lone point of G1 could not fill.
void add_in_g1(const Parameters& curve, G1Point& p, const G1Point& q);
void multiply_in_g1(const Parameters& curve, G1Point* p, const Digits* scalar);

}  // namespace lanewise::bn
