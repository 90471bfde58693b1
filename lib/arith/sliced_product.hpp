// Bitsliced products of binary polynomials: vector i holds the coefficient of z^i of L::bits polynomials.
#pragma once

#include "arith/lanes.hpp"

namespace lanewise::arith {

/// Sets the 2N - 1 coefficients of `wide` to a * b, plus those of `start` unless that is nullptr. `start` may
/// be `wide`. One sum is live at a time, which leaves the other registers to the factors.
template <class L, size_t N, class Vec, class Start>
LANEWISE_INLINE void schoolbook(Vec* wide, Start start, const Vec* __restrict a, const Vec* __restrict b) {
    unrolled<2 * N - 1>([&]<size_t K>() LANEWISE_INLINE_LAMBDA {
        constexpr size_t first = K < N ? 0 : K - N + 1;
        constexpr size_t last = K - first;
        const Vec* other = b;
        if constexpr (2 * N + 2 > L::registers) {
            // Read b afresh for each coefficient. Copies kept in registers would only be spilled.
            asm volatile("" : "+r"(other));
        }
        Vec sum = a[first] & other[last];
        if constexpr (!std::is_null_pointer_v<Start>) {
            sum = L::xor_and(start[K], a[first], other[last]);
        }
        LANEWISE_UNROLL
        for (size_t i = first + 1; i <= last; ++i) {
            sum = L::xor_and(sum, a[i], other[K - i]);
        }
        wide[K] = sum;
    });
}

/// Karatsuba's method, down to pieces of which two fit in the registers. Its first and last steps are linear,
/// so a factor that is used often is expanded once, and a sum of products is collapsed once.
template <class L, size_t N>
struct Karatsuba {
    using Vec = typename L::Vec;

    static constexpr size_t depth = [] {
        size_t d = 0;
        while (2 * (N >> d) + 2 > L::registers && (N >> d) % 2 == 0) {
            ++d;
        }
        return d;
    }();

    template <size_t Depth>
    static constexpr size_t pieces_at = Depth == 0   ? 1
                                        : Depth == 1 ? 3
                                                     : 9;
    static_assert(depth <= 2);

    static constexpr size_t pieces = pieces_at<depth>;
    static constexpr size_t length = N >> depth;

    struct Factor {
        Vec piece[pieces][length];

        LANEWISE_INLINE void set(const Vec* planes) { expand<depth>(piece, planes); }
    };

    struct Sum {
        Vec piece[pieces][2 * length - 1];

        /// Becomes a * b, plus *start unless that is nullptr.
        template <class Start>
        [[gnu::noinline]] void set(Start start, const Factor& a, const Factor& b) {
            for (size_t p = 0; p < pieces; ++p) {
                schoolbook<L, length>(piece[p], piece_of(start, p), a.piece[p], b.piece[p]);
            }
        }

        /// Becomes start + (a + c) * (b + d).
        [[gnu::noinline]] void set(const Sum& start, const Factor& a, const Factor& c, const Factor& b,
                                   const Factor& d) {
            for (size_t p = 0; p < pieces; ++p) {
                Vec left[length];
                Vec right[length];
                unrolled<length>([&]<size_t I>() LANEWISE_INLINE_LAMBDA {
                    left[I] = a.piece[p][I] ^ c.piece[p][I];
                    right[I] = b.piece[p][I] ^ d.piece[p][I];
                });
                schoolbook<L, length>(piece[p], start.piece[p], left, right);
            }
        }

        /// Writes the 2N - 1 coefficients.
        LANEWISE_INLINE void get(Vec* wide) const { collapse<depth>(wide, piece); }
    };

private:
    LANEWISE_INLINE static const Vec* piece_of(const Sum* sum, size_t p) { return sum->piece[p]; }
    LANEWISE_INLINE static std::nullptr_t piece_of(std::nullptr_t /*none*/, size_t /*p*/) { return nullptr; }

    /// The low half, the high half and their sum, each expanded in turn.
    template <size_t Depth>
    LANEWISE_INLINE static void expand(Vec (*out)[length], const Vec* planes) {
        if constexpr (Depth == 0) {
            unrolled<length>([&]<size_t I>() LANEWISE_INLINE_LAMBDA { out[0][I] = planes[I]; });
        } else {
            constexpr size_t half = length << (Depth - 1);
            Vec sums[half];
            unrolled<half>([&]<size_t I>()
                               LANEWISE_INLINE_LAMBDA { sums[I] = planes[I] ^ planes[half + I]; });
            expand<Depth - 1>(out, planes);
            expand<Depth - 1>(out + pieces_at<Depth - 1>, planes + half);
            expand<Depth - 1>(out + 2 * pieces_at<Depth - 1>, sums);
        }
    }

    template <size_t Depth>
    LANEWISE_INLINE static void collapse(Vec* wide, const Vec (*in)[2 * length - 1]) {
        if constexpr (Depth == 0) {
            unrolled<2 * length - 1>([&]<size_t I>() LANEWISE_INLINE_LAMBDA { wide[I] = in[0][I]; });
        } else {
            constexpr size_t half = length << (Depth - 1);
            Vec low[2 * half];
            Vec high[2 * half];
            Vec middle[2 * half];
            collapse<Depth - 1>(low, in);
            collapse<Depth - 1>(high, in + pieces_at<Depth - 1>);
            collapse<Depth - 1>(middle, in + 2 * pieces_at<Depth - 1>);
            low[2 * half - 1] = high[2 * half - 1] = middle[2 * half - 1] = Vec{};
            unrolled<half>([&]<size_t I>() LANEWISE_INLINE_LAMBDA {
                const Vec shared = low[half + I] ^ high[I];
                wide[I] = low[I];
                wide[half + I] = shared ^ low[I] ^ middle[I];
                wide[2 * half + I] = shared ^ high[half + I] ^ middle[half + I];
                if constexpr (I + 1 < half) {
                    wide[3 * half + I] = high[half + I];
                }
            });
        }
    }
};

}  // namespace lanewise::arith
