// GHASH in constant time on integer multipliers, with one block in each 64-bit lane.
//
// Take every fourth bit of two 32-bit words. Their integer product has sums of at most eight terms in fields
// of four bits, so no carry reaches the next field, and the fields' low bits are the carry-less product.
// Sixteen of those make a product of words, and two levels of Karatsuba's method that of blocks. All is
// linear until the end, so the products of a whole group of blocks are added before anything is masked or
// joined.
//
// This replaces algorithm 4 of Schwabe's thesis, which takes 480 instructions for a block.
#pragma once

#include "crypto/aes/blocks.hpp"
#include "crypto/aes/polyval.hpp"

namespace lanewise::aes {

/// L::multiply(a, b) multiplies lanes that are below 2^32.
template <class L>
class IntegerGhash {
    using V = typename L::Vec;

    static constexpr uint64_t fourths = 0x1111111111111111;

    /// Zeros follow the first power, for the spare lanes of a group's last vector.
    static constexpr size_t row = group_blocks + L::words;

    /// By Karatsuba's choice of 64-bit words, then that of their halves, and then the place of the bits.
    using Powers = uint64_t[3][3][4][row];

public:
    static constexpr size_t powers_bytes = sizeof(Powers);

    static void prepare(void* memory, const uint8_t* h) {
        Powers& powers = *static_cast<Powers*>(memory);
        __builtin_memset(memory, 0, sizeof powers);
        Polynomial power = Polynomial::from_block(h).times_x();
        for (size_t index = group_blocks; index-- > 0;) {
            const uint64_t words[3] = {power.low, power.high, power.low ^ power.high};
            for (size_t i = 0; i < 3; ++i) {
                const uint64_t halves[3] = {words[i], words[i] >> 32, words[i] ^ words[i] >> 32};
                for (size_t j = 0; j < 12; ++j) {
                    powers[i][j / 4][j % 4][index] = halves[j / 4] & fourths >> 32 << j % 4;
                }
            }
            const V factor[3] = {V{words[0]}, V{words[1]}, V{words[2]}};
            power = sum_of_products(powers, factor, 1, group_blocks - 1, 1);
        }
    }

    static void hash(const void* memory, uint8_t* y, const uint8_t* data, size_t blocks) {
        constexpr size_t vectors = group_blocks / L::words;
        Polynomial state = Polynomial::from_block(y);
        V words[3 * vectors];
        while (blocks != 0) {
            const size_t count = lesser(blocks, group_blocks);
            for (size_t i = 0; i * L::words < count; ++i, state = {}) {
                const size_t size = 16 * lesser(count - i * L::words, L::words);
                const auto pair = load_at_most<Pair>(data + 2 * i * L::bytes, size);
                const V a = Blocks<L>::reverse(pair.first) ^ V { state.low, state.high };
                const V b = Blocks<L>::reverse(pair.second);
                words[i] = every_other<0>(a, b);
                words[vectors + i] = every_other<1>(a, b);
                words[2 * vectors + i] = words[i] ^ words[vectors + i];
            }
            state = sum_of_products(*static_cast<const Powers*>(memory), words, vectors, group_blocks - count,
                                    ceil_div(count, L::words));
            data += 16 * count;
            blocks -= count;
        }
        state.to_block(y);
    }

private:
    struct Pair {
        V first;
        V second;
    };

    template <size_t From>
    LANEWISE_INLINE static V every_other(V a, V b) {
        return [&]<size_t... I>(std::index_sequence<I...>) LANEWISE_INLINE_LAMBDA {
            return __builtin_shufflevector(a, b, (2 * I + From)...);
        }(std::make_index_sequence<L::words>());
    }

    /// The sum of the carry-less products of the low halves, the high halves, or the sums of both.
    template <size_t Half>
    LANEWISE_INLINE static V half_products(const uint64_t (*key)[row], const V* words, size_t index,
                                           size_t count) {
        V sums[4] = {};
        for (size_t n = 0; n < count; ++n, index += L::words) {
            const V half = Half == 0 ? words[n] : Half == 1 ? words[n] >> 32 : words[n] ^ words[n] >> 32;
            unrolled<4>([&]<size_t I>() LANEWISE_INLINE_LAMBDA {
                const V bits = half & fourths >> 32 << I;
                unrolled<4>([&]<size_t J>() LANEWISE_INLINE_LAMBDA {
                    sums[(I + J) % 4] ^= L::multiply(bits, load<V>(key[J] + index));
                });
            });
        }
        return (sums[0] & fourths) | (sums[1] & fourths << 1) | (sums[2] & fourths << 2) |
               (sums[3] & fourths << 3);
    }

    /// Of `count` vectors with the powers from `index` on. The three kinds of words lie `stride` apart.
    static Polynomial sum_of_products(const Powers& powers, const V* words, size_t stride, size_t index,
                                      size_t count) {
        V low[3];
        V high[3];
        for (size_t i = 0; i < 3; ++i, words += stride) {
            const V first = half_products<0>(powers[i][0], words, index, count);
            const V last = half_products<1>(powers[i][1], words, index, count);
            const V middle = half_products<2>(powers[i][2], words, index, count) ^ first ^ last;
            low[i] = first ^ middle << 32;
            high[i] = last ^ middle >> 32;
        }
        const V shared = high[0] ^ low[1];
        uint64_t product[4] = {L::fold(low[0]), L::fold(shared ^ low[0] ^ low[2]),
                               L::fold(shared ^ high[1] ^ high[2]), L::fold(high[1])};
        return Polynomial::reduce(product);
    }
};

}  // namespace lanewise::aes
