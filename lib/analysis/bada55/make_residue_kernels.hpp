// Those kernels, for a type W with a Word of one or more lanes, and the product(a, b) of their low halves.
#pragma once

#include "analysis/bada55/residue_kernels.hpp"
#include "arith/lane_access.hpp"

namespace lanewise::bada55 {

template <class W, class Word = typename W::Word>
void add_product(uint64_t* sums, Rows a, Rows b, size_t first, size_t end, size_t width) {
    for (size_t lane = 0; lane < width; lane += sizeof(Word) / 8) {
        for (size_t k = first; k < end; k += margin) {
            uint64_t* const out = sums + (k - first) * width + lane;
            const size_t least = k < b.count ? 0 : k + 1 - b.count;
            const uint64_t* from = b.data + (k - least) * width + lane;
            Word sum[margin];
            Word window[margin];
            unrolled<margin>([&]<size_t J>() LANEWISE_INLINE_LAMBDA {
                sum[J] = load<Word>(out + J * width);
                window[J] = load<Word>(from + J * width);
            });
            const size_t most = lesser(a.count, k + margin);
#pragma GCC unroll 4
            for (size_t i = least; i < most; ++i) {
                const auto factor = load<Word>(a.data + i * width + lane);
                unrolled<margin>([&]<size_t J>()
                                     LANEWISE_INLINE_LAMBDA { sum[J] += W::product(factor, window[J]); });
                unrolled<margin - 1>([&]<size_t J>() LANEWISE_INLINE_LAMBDA {
                    window[margin - 1 - J] = window[margin - 2 - J];
                });
                from -= width;
                window[0] = load<Word>(from);
            }
            unrolled<margin>([&]<size_t J>() LANEWISE_INLINE_LAMBDA { store(out + J * width, sum[J]); });
        }
    }
}

template <class W, class Word = typename W::Word>
void reduce_rows(uint64_t* out, Rows sums, const ResidueSystem& system) {
    constexpr size_t lanes = sizeof(Word) / 8;
    const ResidueSystem s = system;
    const auto over_r = [&](Word x, size_t at) LANEWISE_INLINE_LAMBDA {
        return (x + W::product(W::product(x, load<Word>(s.negated + at)), load<Word>(s.primes + at))) >> 32;
    };
    // Some rows at a time share the loads of the images.
    uint64_t digits[margin][most_residues + 1] = {};
    for (size_t first = 0; first < sums.count; first += margin) {
        const size_t rows = lesser(margin, sums.count - first);
        for (size_t row = 0; row < rows; ++row) {
            Word wraps = {};
            for (size_t at = 0; at < s.width; at += lanes) {
                const auto sum = load<Word>(sums.data + (first + row) * s.width + at);
                const Word digit = over_r(W::product(over_r(sum, at), load<Word>(s.weights + at)), at);
                store(&digits[row][at], digit);
                wraps += W::product(digit, load<Word>(s.fractions + at));
            }
            uint64_t total = pow2(55);
            unrolled<lanes>([&]<size_t I>() LANEWISE_INLINE_LAMBDA { total += arith::get_lane(wraps, I); });
            digits[row][s.width] = total >> 56;
        }
        for (size_t at = 0; at < s.width; at += lanes) {
            Word sum[margin] = {};
            for (size_t j = 0; j <= s.width; ++j) {
                const auto image = load<Word>(s.images + j * s.width + at);
                unrolled<margin>([&]<size_t J>() LANEWISE_INLINE_LAMBDA {
                    sum[J] += W::product(Word{} + digits[J][j], image);
                });
            }
            unrolled<margin>([&]<size_t J>() LANEWISE_INLINE_LAMBDA {
                if (J < rows) {
                    store(out + (first + J) * s.width + at, over_r(over_r(sum[J], at), at));
                }
            });
        }
    }
}

template <class W>
consteval ResidueKernels make_residue_kernels() {
    return {add_product<W>, reduce_rows<W>};
}

}  // namespace lanewise::bada55
