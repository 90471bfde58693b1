// Hash256 by the bitsliced additive FFT. kernels.hpp describes the layout and the tree.
//
// The factors of nodes 0 to 7 lie in F16, so the first three layers act on each nibble alone, and are one
// small loop. The last two layers have code of their own for each node, which both sides share. A product is
// three in F16 by Karatsuba's method, and those are added up apart, since `finish` can join them for free.
#pragma once

#include "crypto/auth256/slice.hpp"
#include "hash256_constants.hpp"

namespace lanewise::auth256 {

/// L has 256 bits.
template <class L>
class Sliced {
public:
    static constexpr Kernels kernels() {
        return {L::backend, sizeof(Sums), sizeof(Work), add, finish, slice<L>};
    }

private:
    using V = typename L::Vec;
    using Sums = V[64][12];

    /// After three layers: by side and coefficient. The spare vectors spread the nodes over the cache.
    struct Node {
        V planes[2][4][8];
        V spare[2];
    };

    using Work = Node[8];

    /// On so many planes of each operand. The results may replace the operands.
    template <size_t Index, size_t Bits>
    LANEWISE_INLINE static void butterfly(V* even, V* odd, const V* a, const V* b) {
        V factor[Bits];
        unrolled<Bits>([&]<size_t I>() LANEWISE_INLINE_LAMBDA { factor[I] = b[I]; });
        const auto put = [&](size_t i, V value, bool is_odd) LANEWISE_INLINE_LAMBDA {
            (is_odd ? odd : even)[i] = value;
            (is_odd ? even : odd)[i] = value ^ factor[i];
        };
        if constexpr (Index == 0) {
            unrolled<Bits>([&]<size_t I>() LANEWISE_INLINE_LAMBDA { put(I, a[I], false); });
        } else {
            using T = Twiddle<Index>;
            unrolled<Bits / T::bits>([&]<size_t Part>() LANEWISE_INLINE_LAMBDA {
                constexpr size_t first = Part * T::bits;
                T::multiply(factor + first, [&](size_t i, V product) LANEWISE_INLINE_LAMBDA {
                    put(first + i, a[first + i] ^ product, T::odd);
                });
            });
        }
    }

    /// Two layers on four coefficients, in place.
    template <size_t Index, size_t Bits>
    LANEWISE_INLINE static void two_layers(V (*x)[Bits]) {
        butterfly<Index, Bits>(x[0], x[2], x[0], x[2]);
        butterfly<Index, Bits>(x[1], x[3], x[1], x[3]);
        butterfly<2 * Index + 1, Bits>(x[2], x[3], x[2], x[3]);
        butterfly<2 * Index, Bits>(x[0], x[1], x[0], x[1]);
    }

    /// On one nibble of every fourth coefficient. `out` is its first plane in the first node.
    template <size_t Root>
    LANEWISE_OUTLINED static void first_layers(V* __restrict out, const uint8_t* message,
                                               const uint8_t* key) {
        constexpr size_t node = sizeof(Node) / L::bytes;
        V x[2][4][4];
        unrolled<2>([&]<size_t Half>() LANEWISE_INLINE_LAMBDA {
            unrolled<16>([&]<size_t I>() LANEWISE_INLINE_LAMBDA {
                constexpr size_t offset = (32 * (I / 4 * 2 + Half) + I % 4) * L::bytes;
                x[Half][I / 4][I % 4] = load<V>(message + offset) ^ load<V>(key + offset);
            });
            two_layers<Root, 4>(x[Half]);
        });
        unrolled<4>([&]<size_t I>() LANEWISE_INLINE_LAMBDA {
            butterfly<4 * Root + I, 4>(out + 2 * I * node, out + (2 * I + 1) * node, x[0][I], x[1][I]);
        });
    }

    template <size_t Index>
    LANEWISE_OUTLINED static void last_layers(V (*x)[8]) {
        two_layers<Index, 8>(x);
    }

    /// The three ANDs of a product in F4.
    struct Terms {
        V low, high, both;

        LANEWISE_INLINE Terms(V a0, V a1, V b0, V b1)
            : low(a0 & b0), high(a1 & b1), both((a0 ^ a1) & (b0 ^ b1)) {}
    };

    /// In F16.
    LANEWISE_INLINE static void add_product(V* sum, const V* a, const V* b) {
        const Terms low(a[0], a[1], b[0], b[1]);
        const V shared[2] = {low.low ^ low.high, low.low ^ low.both};
        const Terms high(a[2], a[3], b[2], b[3]);
        sum[0] ^= shared[0] ^ high.low ^ high.both;
        sum[1] ^= shared[1] ^ high.high ^ high.both;
        const Terms both(a[0] ^ a[2], a[1] ^ a[3], b[0] ^ b[2], b[1] ^ b[3]);
        sum[2] ^= shared[0] ^ both.low ^ both.high;
        sum[3] ^= shared[1] ^ both.low ^ both.both;
    }

    /// At a node's four points. Meanwhile a sixteenth of the next unit is fetched.
    LANEWISE_OUTLINED static void add_products(V (*__restrict sums)[12], const Node& node,
                                               const uint8_t* next) {
        _Pragma("GCC unroll 1") for (size_t point = 0; point < 4; ++point) {
            const V* const a = node.planes[0][point];
            const V* const b = node.planes[1][point];
            prefetch(next + 256 * point, 256);
            add_product(sums[point], a, b);
            add_product(sums[point] + 4, a + 4, b + 4);
            const V a_sum[4] = {a[0] ^ a[4], a[1] ^ a[5], a[2] ^ a[6], a[3] ^ a[7]};
            const V b_sum[4] = {b[0] ^ b[4], b[1] ^ b[5], b[2] ^ b[6], b[3] ^ b[7]};
            add_product(sums[point] + 8, a_sum, b_sum);
        }
    }

    template <size_t Root>
    LANEWISE_INLINE static void add_half(Sums& sums, Work& work, const uint8_t* message, const uint8_t* key,
                                         const uint8_t* next) {
        for (size_t i = 0; i < 16; ++i) {
            const size_t offset = (i / 8 * 256 + i % 8 * 4) * L::bytes;
            first_layers<Root>(work[0].planes[i / 8][i % 8 / 2] + i % 2 * 4, message + offset, key + offset);
        }
        unrolled<8>([&]<size_t I>() LANEWISE_INLINE_LAMBDA {
            constexpr size_t index = 8 * Root + I;
            last_layers<index>(work[I].planes[0]);
            last_layers<index>(work[I].planes[1]);
            add_products(sums + 4 * index, work[I], next + 1024 * index);
        });
    }

    static void add(void* sums, void* work, const uint8_t* message, const uint8_t* key, size_t units) {
        for (; units != 0; --units, message += unit_bytes, key += unit_bytes) {
            const uint8_t* const next = units > 1 ? message + unit_bytes : message;
            add_half<0>(*static_cast<Sums*>(sums), *static_cast<Work*>(work), message, key, next);
            add_half<1>(*static_cast<Sums*>(sums), *static_cast<Work*>(work), message, key, next);
        }
    }

    /// Four planes at a time are folded into the four words of one vector, and those to their parities.
    static void finish(uint8_t* hash, void* memory) {
        V* const sums = static_cast<V*>(memory);
        V total{};
        for (size_t i = 0; i < sizeof(Sums) / L::bytes; i += 4) {
            V x[4];
            unrolled<4>([&]<size_t I>() LANEWISE_INLINE_LAMBDA {
                x[I] = sums[i + I];
                sums[i + I] = V{};
            });
            L::template exchange<64>(x[0], x[1]);
            L::template exchange<64>(x[2], x[3]);
            V parities = x[0] ^ x[1];
            V other = x[2] ^ x[3];
            L::template exchange<128>(parities, other);
            parities ^= other;
            unrolled<6>([&]<size_t Step>() LANEWISE_INLINE_LAMBDA { parities ^= parities >> pow2(Step); });
            const V masks = L::bit_mask(parities, 0);
            unrolled<4>([&]<size_t I>() LANEWISE_INLINE_LAMBDA {
                total ^= load<V>(sliced_weights[i + I]) & __builtin_shufflevector(masks, masks, I, I, I, I);
            });
        }
        store(hash, total);
    }
};

}  // namespace lanewise::auth256
