// Dense products in GF(2)[x] / (x^r - 1): Karatsuba at the true size, on carry-less multiplication.
//
// A multiplier C has a vector type Wide of an even number of words. C::even(a, b) multiplies each even word
// of `a` by the word b, and leaves the two words of each product in its place and the next. C::odd does so
// for the odd words, and leaves the products one word too low.
#pragma once

#include "arith/lanes.hpp"
#include "crypto/qcbits/kernels.hpp"

namespace lanewise::qcbits {

/// Carry-less products from integer ones. Each factor is dealt into five parts with four zeros between the
/// bits, so that the at most 13 ones in a column carry into the gap.
struct PortableMultiplier {
    using Wide [[gnu::vector_size(16)]] = uint64_t;

    LANEWISE_INLINE static Wide even(Wide a, uint64_t b) { return product(a[0], b); }
    LANEWISE_INLINE static Wide odd(Wide a, uint64_t b) { return product(a[1], b); }

    LANEWISE_INLINE static Wide product(uint64_t a, uint64_t b) {
        constexpr uint64_t fifth = 0x1084210842108421;
        uint128_t result = 0;
        unrolled<5>([&]<size_t K>() LANEWISE_INLINE_LAMBDA {
            uint128_t sum = 0;
            unrolled<5>([&]<size_t I>() LANEWISE_INLINE_LAMBDA {
                sum ^= uint128_t{a & fifth << I} * (b & fifth << (K + 5 - I) % 5);
            });
            result |= sum & (uint128_t{fifth} << 65 | fifth) << K;
        });
        return Wide{static_cast<uint64_t>(result), static_cast<uint64_t>(result >> 64)};
    }
};

template <class L, class C>
class Product {
public:
    /// See Kernels::add_product.
    static void add(size_t r, Element& sum, const Element& a, const Element& b, Workspace& work) {
        const size_t n = padded_words(r);
        uint64_t* const wide = work.words;
        karatsuba(wide, a.words, b.words, n, wide + 2 * n);
        for (size_t i = 0; i <= r / 64; ++i) {
            const uint64_t* const high = wide + r / 64 + i;
            sum.words[i] ^= (wide[i] & word_mask(r, i)) ^ high[0] >> r % 64 ^ high[1] << 1 << (63 - r % 64);
        }
    }

private:
    using Wide = typename C::Wide;
    static constexpr size_t width = sizeof(Wide) / 8;

    /// Up to so many words, the schoolbook is faster.
    static constexpr size_t base = 4 * width;

    /// out[0 .. 2n) = a * b, where n is a multiple of `width`. `spare` has 4n words, and 4 * width more for
    /// each level.
    static void karatsuba(uint64_t* out, const uint64_t* a, const uint64_t* b, size_t n, uint64_t* spare) {
        if (n <= base) {
            schoolbook(out, a, b, n, spare);
            return;
        }
        const size_t low = round_up(n / 2, width);
        const size_t high = n - low;
        uint64_t* const sums = spare;
        uint64_t* const middle = spare + 2 * low;
        for (size_t i = 0; i < low; i += width) {
            store(sums + i, at(a, i) ^ (i < high ? at(a, low + i) : Wide{}));
            store(sums + low + i, at(b, i) ^ (i < high ? at(b, low + i) : Wide{}));
        }
        karatsuba(middle, sums, sums + low, low, spare + 4 * low);
        karatsuba(out, a, b, low, spare + 4 * low);
        karatsuba(out + 2 * low, a + low, b + low, high, spare + 4 * low);
        for (size_t i = 0; i < 2 * low; i += width) {
            store(middle + i, at(middle, i) ^ at(out, i) ^ (i < 2 * high ? at(out, 2 * low + i) : Wide{}));
        }
        for (size_t i = 0; i < n; i += width) {
            store(out + low + i, at(out, low + i) ^ at(middle, i));
        }
    }

    /// Each vector of the product is a sum over the words of b, with `a` read at an offset.
    static void schoolbook(uint64_t* out, const uint64_t* a, const uint64_t* b, size_t n, uint64_t* spare) {
        uint64_t* const padded = spare + width;
        store(spare, Wide{});
        for (size_t i = 0; i <= n; i += width) {
            store(padded + i, i < n ? at(a, i) : Wide{});
        }
        Wide before{};
        for (size_t k = 0; k < 2 * n; k += width) {
            Wide even{};
            Wide odd{};
            for (size_t j = k < n ? 0 : k - n + 1; j < lesser(n, k + width); ++j) {
                const Wide part = load<Wide>(padded + k - j);
                even ^= C::even(part, b[j]);
                odd ^= C::odd(part, b[j]);
            }
            store(out + k, even ^ shift_in_word(before, odd, std::make_index_sequence<width>()));
            before = odd;
        }
    }

    template <size_t... I>
    LANEWISE_INLINE static Wide shift_in_word(Wide before, Wide v, std::index_sequence<I...> /*indices*/) {
        return __builtin_shufflevector(before, v, (width - 1 + I)...);
    }

    LANEWISE_INLINE static Wide at(const uint64_t* words, size_t i) { return load<Wide>(words + i); }
};

}  // namespace lanewise::qcbits
