// Exhaustive search over GF(2), on 16 equations in each lane (Bouillaguet and others, 2010).
//
// The variables are eight inner ones, those that the lanes fix, and outer ones, which follow a Gray code. In
// the inner ones the system is a quadratic form that never changes, plus an affine one. The form is a table,
// and the affine part a sum of two registers, so a point costs one sum of three and one minimum.
//
// Beyond arith/lanes.hpp, L has zero_lanes(v): bit i tells whether lane i, of 16 bits, is zero.
#pragma once

#include "analysis/xl/products.hpp"

namespace lanewise::xl {

template <class L>
class CubeSearch {
public:
    static void run(const Cube& cube) { CubeSearch(cube).walk(); }

private:
    using U16 = typename L::U16;
    using U32 = typename L::U32;
    static constexpr size_t most = Cube::most_variables;
    static constexpr size_t lanes = L::bytes / 2;
    static constexpr size_t inner = 8;
    static constexpr size_t inner_points = pow2(inner);
    static constexpr size_t fixed = inner + ceil_log2(lanes);

    /// The inner points are judged in groups, whose first five variables differ.
    static constexpr size_t group = 32;

    explicit CubeSearch(const Cube& cube) : cube_(cube) {
        for (size_t i = 0; i < cube.variables; ++i) {
            for (size_t j = 0; j < cube.variables; ++j) {
                twice_[i][j] = static_cast<uint16_t>(cube.quadratic[i][j]) * 0x10001U;
                second_[i][j] = j > i ? static_cast<uint32_t>(cube.quadratic[i][j] >> 16) : 0;
            }
            second_[i][i] = static_cast<uint32_t>(cube.linear[i] >> 16);
        }
        for (size_t x = 1; x < inner_points; ++x) {
            const size_t others = x & (x - 1);
            form_[x] =
                static_cast<uint16_t>(form_[others] ^ sum_of(cube.quadratic[trailing_zeros(x)], others));
            form_twice_[x] = form_[x] * 0x10001U;
        }
        for (size_t lane = 0; lane < lanes; ++lane) {
            for (size_t i = 0; i < cube.variables; ++i) {
                slopes_[i][lane] =
                    static_cast<uint16_t>(cube.linear[i] ^ sum_of(cube.quadratic[i], lane << inner));
            }
            const size_t others = lane & (lane - 1);
            value_[lane] = static_cast<uint16_t>(
                lane == 0 ? cube.constant : value_[others] ^ slopes_[inner + trailing_zeros(lane)][others]);
        }
        // When an outer variable first changes, only the one below it is set.
        for (size_t i = fixed + 1; i < cube.variables; ++i) {
            slopes_[i] ^= splat(twice_[i][i - 1]);
        }
    }

    LANEWISE_INLINE static uint64_t sum_of(const uint64_t* words, uint64_t which) {
        uint64_t sum = 0;
        for (; which != 0; which &= which - 1) {
            sum ^= words[trailing_zeros(which)];
        }
        return sum;
    }

    LANEWISE_INLINE static U16 splat(uint32_t twice) { return as<U16>(U32{} + twice); }
    LANEWISE_INLINE static U16 least(U16 a, U16 b) { return a < b ? a : b; }

    void walk() {
        const uint64_t end = pow2(cube_.variables - fixed);
        for (uint64_t count = 1; is_wanted_; ++count) {
            sweep();
            if (count == end) {
                return;
            }
            const size_t i = fixed + trailing_zeros(count);
            const uint64_t others = count & (count - 1);
            slopes_[i] ^= splat(twice_[i][others == 0 ? i : fixed + trailing_zeros(others)]);
            value_ ^= slopes_[i];
            outer_ ^= uint32_t{1} << i;
            LANEWISE_UNROLL
            for (size_t j = 0; j < inner; ++j) {
                slopes_[j] ^= splat(twice_[i][j]);
            }
        }
    }

    /// All inner points.
    LANEWISE_INLINE void sweep() {
        U16 low[8] = {value_};
        LANEWISE_UNROLL
        for (size_t x = 1; x < 8; ++x) {
            low[x] = low[x & (x - 1)] ^ slopes_[trailing_zeros(x)];
        }
        U16 zeros[inner_points / group];
        uint32_t marks = 0;
        U16 high = {};
        LANEWISE_UNROLL
        for (size_t step = 0; step < inner_points / 8; ++step) {
            const size_t code = step ^ step >> 1;
            if (step != 0) {
                high ^= slopes_[3 + trailing_zeros(step)];
            }
            U16 values[8];
            LANEWISE_UNROLL
            for (size_t x = 0; x < 8; ++x) {
                values[x] = splat(form_twice_[8 * code + x]) ^ low[x] ^ high;
            }
            const U16 all = least(least(least(values[0], values[1]), least(values[2], values[3])),
                                  least(least(values[4], values[5]), least(values[6], values[7])));
            zeros[code / 4] = step % 4 == 0 ? all : least(zeros[code / 4], all);
            if (step % 4 == 3) {
                marks |= (L::zero_lanes(zeros[code / 4]) != 0 ? 1U : 0U) << code / 4;
            }
        }
        for (; marks != 0; marks &= marks - 1) {
            look_into(group * trailing_zeros(marks), L::zero_lanes(zeros[trailing_zeros(marks)]));
        }
    }

    /// Finds the points of a group in those lanes, now with a point in each lane.
    LANEWISE_OUTLINED void look_into(size_t first, uint32_t which) {
        for (; which != 0; which &= which - 1) {
            const size_t lane = trailing_zeros(which);
            for (size_t x = first; x < first + group; x += lanes) {
                const U16 points = L::template iota<U16>() + static_cast<uint16_t>(x);
                U16 values = load<U16>(form_ + x) ^ value_[lane];
                LANEWISE_UNROLL
                for (size_t j = 0; j < inner; ++j) {
                    values ^= (0 - (points >> j & 1)) & slopes_[j][lane];
                }
                for (uint32_t hits = L::zero_lanes(values); hits != 0; hits &= hits - 1) {
                    try_point(outer_ | static_cast<uint32_t>(lane << inner | (x + trailing_zeros(hits))));
                }
            }
        }
    }

    /// On the next 32 equations.
    LANEWISE_INLINE void try_point(uint32_t point) {
        constexpr size_t words = L::bytes / 4;
        U32 sums[most / words] = {};
        for (uint32_t rest = point; rest != 0; rest &= rest - 1) {
            LANEWISE_UNROLL
            for (size_t part = 0; part < most / words; ++part) {
                sums[part] ^= load<U32>(second_[trailing_zeros(rest)] + part * words);
            }
        }
        U32 all = {};
        LANEWISE_UNROLL
        for (size_t part = 0; part < most / words; ++part) {
            all ^= sums[part] &
                   as<U32>(((U32{} + (point >> part * words)) & (U32{} + 1) << L::template iota<U32>()) != 0);
        }
        const uint64_t halves = L::fold(as<typename L::Vec>(all));
        if (static_cast<uint32_t>(halves ^ halves >> 32 ^ cube_.constant >> 16) == 0 && is_wanted_) {
            is_wanted_ = cube_.visit(cube_.visitor, point);
        }
    }

    const Cube& cube_;
    bool is_wanted_ = true;
    uint32_t outer_ = 0;

    // The first 16 equations. They stand twice in a word of 32 bits, which a load can broadcast.
    U16 value_ = {};  ///< Where the inner variables are zero.
    U16 slopes_[most] = {};
    uint32_t twice_[most][most] = {};
    uint32_t form_twice_[inner_points] = {};
    uint16_t form_[inner_points] = {};

    /// The next 32, as an upper triangle with the linear terms on its diagonal.
    alignas(64) uint32_t second_[most][most] = {};
};

/// From a back end's lanes, and its ring for GF(31).
template <class L, class Prime>
constexpr Kernels make_kernels() {
    return {Products<BinaryRing<L, 1>>::multiplier(), Products<BinaryRing<L, 4>>::multiplier(),
            Products<Prime>::multiplier(), Products<BinaryRing<L, 8>>::multiplier(), CubeSearch<L>::run};
}

}  // namespace lanewise::xl
