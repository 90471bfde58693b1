// The counters of a bit-flipping decoder (Chou's thesis, section 5.4): a bitsliced sum of rotations of the
// syndrome, each by a secret amount and through a barrel shifter. See Kernels for the contracts.
#pragma once

#include "arith/lanes.hpp"
#include "crypto/qcbits/kernels.hpp"

namespace lanewise::qcbits {

template <class L>
class Counters {
public:
    static void count(size_t r, Counts& counts, const Element& s, const uint32_t* indices, size_t length,
                      Workspace& work) {
        // A rotation is a window on two copies of the syndrome. The shifter may read up to four times as far.
        const size_t n = padded_words(r);
        uint64_t* const doubled = work.words;
        uint64_t* const window = work.words + 6 * max_words;
        __builtin_memset(doubled, 0, 6 * max_words * 8);
        __builtin_memcpy(doubled, s.words, 8 * n);
        for (size_t i = 0; i <= r / 64; ++i) {
            doubled[r / 64 + i] |= s.words[i] << r % 64;
            doubled[r / 64 + i + 1] |= s.words[i] >> 1 >> (63 - r % 64);
        }
        for (Element& plane : counts.planes) {
            __builtin_memset(plane.words, 0, 8 * n);
        }
        for (size_t k = 0; k < length; ++k) {
            shift_words(window, doubled, n, indices[k] / 64, ceil_log2(r / 64 + 1));
            add_shifted(counts, window, n, indices[k] % 64, ceil_log2(k + 2));
        }
    }

    static void at_least(size_t r, Element& out, const Counts& counts, uint64_t threshold) {
        const Vec bits = L::splat(threshold);
        for (size_t i = 0; i < padded_words(r); i += L::words) {
            // The highest bit in which the two differ decides.
            Vec enough = ~Vec{};
            LANEWISE_UNROLL
            for (size_t b = 0; b < count_bits; ++b) {
                const Vec plane = load<Vec>(counts.planes[b].words + i);
                enough = L::select(plane ^ L::bit_mask(bits, b), plane, enough);
            }
            store(out.words + i, enough);
        }
        for (size_t i = r / 64; i < padded_words(r); ++i) {
            out.words[i] &= word_mask(r, i);
        }
    }

private:
    using Vec = typename L::Vec;

    /// out[0 .. n] = in[amount ...], for an amount of `bits` bits. Two of them are spent in each pass, from
    /// the top, and each pass keeps only what the later ones can reach.
    static void shift_words(uint64_t* out, const uint64_t* in, size_t n, uint64_t amount, size_t bits) {
        for (size_t bit = round_up(bits, 2); bit != 0; in = out) {
            bit -= 2;
            const size_t step = pow2(bit);
            const Vec odd = L::splat(ct::bit_mask(amount >> bit));
            const Vec upper = L::splat(ct::bit_mask(amount >> (bit + 1)));
            for (size_t i = 0; i < n + step; i += L::words) {
                const uint64_t* const from = in + i;
                store(out + i,
                      L::select(upper, L::select(odd, load<Vec>(from + 3 * step), load<Vec>(from + 2 * step)),
                                L::select(odd, load<Vec>(from + step), load<Vec>(from))));
            }
        }
    }

    /// Adds the window, shifted down by a secret amount below 64, to counts that have `planes` bits. The
    /// shift is six masked steps on each word and the next.
    static void add_shifted(Counts& counts, const uint64_t* window, size_t n, uint64_t amount,
                            size_t planes) {
        Vec masks[6];
        unrolled<6>([&]<size_t B>()
                        LANEWISE_INLINE_LAMBDA { masks[B] = L::splat(ct::bit_mask(amount >> B)); });
        for (size_t i = 0; i < n; i += L::words) {
            Vec carry = load<Vec>(window + i);
            Vec next = load<Vec>(window + i + 1);
            unrolled<6>([&]<size_t B>() LANEWISE_INLINE_LAMBDA {
                carry = L::select(masks[B], carry >> pow2(B) | next << (64 - pow2(B)), carry);
                next = L::select(masks[B], next >> pow2(B), next);
            });
            for (size_t b = 0; b < planes; ++b) {
                const Vec plane = load<Vec>(counts.planes[b].words + i);
                store(counts.planes[b].words + i, plane ^ carry);
                carry &= plane;
            }
        }
    }
};

}  // namespace lanewise::qcbits
