// The public sizes that follow from r, for the ring GF(2)[x] / (x^r - 1).
#pragma once

#include "base/bits.hpp"

namespace lanewise::qcbits {

inline constexpr size_t least_r = 4608;
inline constexpr size_t most_r = 40973;

/// Products work on blocks of this many words.
inline constexpr size_t block_words = 8;

/// A factor is cut into a core of 2^depth parts, and a rest of at most two words. That fits BIKE, whose
/// elements have 3 * 64 + 1, 3 * 128 + 2 and 5 * 128 + 1 words.
struct Shape {
    size_t r;
    size_t words = r / 64 + 1;
    size_t depth = 0;
    size_t part_blocks = ceil_div(words - 2, block_words);

    /// Karatsuba turns the parts into 3^depth leaves of the same size. This leaves room for whole fours.
    size_t leaves = 1;

    consteval explicit Shape(size_t length) : r(length) {
        for (; part_blocks > 5; ++depth, leaves *= 3) {
            part_blocks = ceil_div(part_blocks, 2);
        }
        leaves = round_up(leaves, 4);
    }

    [[nodiscard]] LANEWISE_INLINE size_t part_words() const { return part_blocks * block_words; }
    [[nodiscard]] LANEWISE_INLINE size_t core_words() const { return part_words() << depth; }
    [[nodiscard]] LANEWISE_INLINE size_t leaf_words() const { return leaves * part_words(); }

    /// The length of an element in memory: whole vectors, and 512 bits or more to spare.
    [[nodiscard]] LANEWISE_INLINE size_t padded_words() const { return core_words() + 2 * block_words; }
};

/// The map a -> a^(2^times), which moves coefficient i to i * 2^times mod r. Its image is covered by `runs`
/// runs of `length` coefficients, which begin at the multiples of `forward`.
struct Frobenius {
    /// Runs are read and written in pieces of this many bits, which fit in a word at any offset in a byte.
    static constexpr size_t piece = 56;

    size_t times = 0;
    size_t forward = 1;   ///< 2^times mod r.
    size_t backward = 1;  ///< Its inverse.
    size_t runs = 0;
    size_t length = 0;

    /// In the time that one piece takes.
    [[nodiscard]] static consteval size_t cost(size_t count, size_t gap) {
        return ceil_div(gap, piece) * (count + 150 * ceil_div(count, 512));
    }

    Frobenius() = default;

    consteval Frobenius(size_t r, size_t squarings) : times(squarings), runs(1), length(r) {
        for (size_t bit = ceil_log2(times + 1); bit-- > 0;) {
            const bool set = (times >> bit & 1) != 0;
            forward = forward * forward * (set ? 2 : 1) % r;
            backward = backward * backward * (set ? (r + 1) / 2 : 1) % r;
        }
        // At each step of Euclid's algorithm, the first multiples leave gaps of just two sizes. More
        // multiples then cut each long gap into a short one and a rest.
        size_t gaps[2] = {forward, r - forward};
        for (size_t counts[2] = {1, 1}; gaps[0] != gaps[1];) {
            const size_t longer = gaps[0] < gaps[1] ? 1 : 0;
            if (cost(counts[0] + counts[1], gaps[longer]) < cost(runs, length)) {
                runs = counts[0] + counts[1];
                length = gaps[longer];
            }
            // Cuts of much less than a piece are taken several at a time.
            const size_t cuts =
                lesser(ceil_div(piece, gaps[1 - longer]), (gaps[longer] - 1) / gaps[1 - longer]);
            gaps[longer] -= cuts * gaps[1 - longer];
            counts[1 - longer] += cuts * counts[longer];
        }
    }
};

/// The chain of Itoh and Tsujii to a^(2^k - 1), through ever longer prefixes of k = order - 1. The square of
/// that power is the inverse, if `order` is that of 2 modulo r.
struct InversionChain {
    /// To double a prefix k takes k squarings. The map does all but a few, since for some k its runs are very
    /// short: the last k of BIKE makes it nearly a reversal.
    struct Link {
        Frobenius map;
        size_t squarings = 0;
        bool odd = false;  ///< One more squaring and product then add a one to the prefix.

        Link() = default;

        consteval Link(size_t r, size_t prefix) : squarings(prefix / 2), odd(prefix % 2 != 0) {
            const size_t squaring_cost = r / 160;
            size_t least = squarings * squaring_cost;
            for (size_t few = 0; few < 8 && few < prefix / 2; ++few) {
                const Frobenius rest(r, prefix / 2 - few);
                const size_t cost = Frobenius::cost(rest.runs, rest.length) + few * squaring_cost;
                if (cost < least) {
                    least = cost;
                    map = rest;
                    squarings = few;
                }
            }
        }
    };

    Link links[16] = {};
    size_t size = 0;

    consteval InversionChain(size_t r, size_t order) {
        for (size_t bit = ceil_log2(order) - 1; bit-- > 0;) {
            links[size++] = Link(r, (order - 1) >> bit);
        }
    }
};

}  // namespace lanewise::qcbits
