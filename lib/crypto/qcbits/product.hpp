// Dense products in GF(2)[x] / (x^r - 1), by Karatsuba on carry-less multiplication.
//
// The top levels run breadth first: both factors are split into leaves, the leaves are multiplied, and their
// products are joined. So a factor that is used again is split once, a sum of products is joined once, and
// every 128-bit lane of a multiplier can work on a leaf of its own.
//
// A multiplier C has a vector type Wide of one or four such lanes. C::multiply<I, J>(a, b) multiplies word I
// of each lane of a by word J of that lane of b.
#pragma once

#include "arith/transpose.hpp"
#include "crypto/qcbits/cyclic.hpp"
#include "crypto/qcbits/kernels.hpp"

namespace lanewise::qcbits {

/// Carry-less products from integer ones. Each factor is dealt into five parts with four zeros between the
/// bits, so that the at most 13 ones in a column carry into the gap.
struct PortableMultiplier {
    using Wide [[gnu::vector_size(16)]] = uint64_t;

    template <int I, int J>
    LANEWISE_INLINE static Wide multiply(Wide a, Wide b) {
        return product(a[I], b[J]);
    }

    [[gnu::noinline]] static Wide product(uint64_t a, uint64_t b) {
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

/// See Kernels for the contracts.
template <class L, class C>
class Product {
public:
    static void split(const Shape& shape, uint64_t* leaves, const uint64_t* a) {
        with_depth(shape, [&]<size_t Depth>() { split_columns<Depth>(leaves, a, shape.part_words()); });
    }

    static void add(const Shape& shape, uint64_t* sum, const Factor* a, const Factor* b, size_t count,
                    uint64_t* work) {
        const size_t core = shape.core_words();
        uint64_t* const wide = work + 2 * shape.leaf_words();
        for (size_t leaf = 0; leaf < leaves_at(shape.depth); leaf += lanes) {
            const size_t offset = leaf * shape.part_words();
            multiply_leaves(work + 2 * offset, a, b, count, offset, shape.part_blocks);
        }
        with_depth(shape, [&]<size_t Depth>() { join_columns<Depth>(wide, work, shape.part_words()); });
        __builtin_memset(wide + 2 * core, 0, 8 * 4 * block_words);
        for (size_t k = 0; k < count; ++k) {
            for (size_t i = core; i < shape.words; ++i) {
                add_rows(wide + i, a[k].element, b[k].element, i);
            }
        }
        reduce<L>(shape, sum, sum, wide);
    }

    static void square(const Shape& shape, uint64_t* a, uint64_t* work) {
        const size_t words = round_up(shape.words + L::words, width);
        for (size_t i = 0; i < words; i += width) {
            const Wide v = load<Wide>(a + i);
            const Wide even = C::template multiply<0, 0>(v, v);
            const Wide odd = C::template multiply<1, 1>(v, v);
            store(work + 2 * i, shuffle<zip_lanes<0>>(even, odd));
            store(work + 2 * i + width, shuffle<zip_lanes<lanes>>(even, odd));
        }
        reduce<L>(shape, a, nullptr, work);
    }

private:
    using Vec = typename L::Vec;
    using Wide = typename C::Wide;
    static constexpr size_t width = sizeof(Wide) / 8;
    static constexpr size_t lanes = width / 2;

    // Word i of the result of a shuffle, among the words of its two operands.
    template <size_t Word>
    static constexpr auto pair_words = [](size_t i) { return i % 2 * width + i / 2 * 2 + Word; };
    template <size_t First>
    static constexpr auto zip_lanes =
        [](size_t i) { return (First + i / 2) % 2 * width + (First + i / 2) / 2 * 2 + i % 2; };
    static constexpr auto shift_in_word = [](size_t i) { return width - 1 + i; };

    template <auto Source>
    LANEWISE_INLINE static Wide shuffle(Wide a, Wide b) {
        return [&]<size_t... I>(std::index_sequence<I...>) LANEWISE_INLINE_LAMBDA {
            return __builtin_shufflevector(a, b, Source(I)...);
        }(std::make_index_sequence<width>());
    }

    /// The product of two pairs of halves of N vectors each, from those of the low halves, of the high ones,
    /// and of their sums.
    template <size_t N, class V>
    LANEWISE_INLINE static void join(V* out, const V* low, const V* high, const V* middle) {
        unrolled<N>([&]<size_t I>() LANEWISE_INLINE_LAMBDA {
            const V inner = low[N + I] ^ high[I];
            out[I] = low[I];
            out[N + I] = inner ^ low[I] ^ middle[I];
            out[2 * N + I] = inner ^ high[N + I] ^ middle[N + I];
            out[3 * N + I] = high[N + I];
        });
    }

    // ---- The top levels. A column is the vector at one offset in each part, and stays in registers. ----

    LANEWISE_INLINE static constexpr size_t leaves_at(size_t depth) {
        size_t leaves = 1;
        for (; depth > 0; --depth) {
            leaves *= 3;
        }
        return leaves;
    }

    template <class Body>
    LANEWISE_INLINE static void with_depth(const Shape& shape, Body body) {
        unrolled<Shape(most_r).depth>([&]<size_t D>() LANEWISE_INLINE_LAMBDA {
            if (shape.depth == D + 1) {
                body.template operator()<D + 1>();
            }
        });
    }

    /// Calls leaf<First>(v), leaf<First + 1>(v), ... for the leaves of 2^Depth parts.
    template <size_t Depth, size_t First, class Leaf>
    LANEWISE_INLINE static void split_tree(const Vec* parts, Leaf leaf) {
        if constexpr (Depth == 0) {
            leaf.template operator()<First>(parts[0]);
        } else {
            constexpr size_t half = pow2(Depth - 1);
            Vec sums[half];
            split_tree<Depth - 1, First>(parts, leaf);
            split_tree<Depth - 1, First + leaves_at(Depth - 1)>(parts + half, leaf);
            unrolled<half>([&]<size_t I>() LANEWISE_INLINE_LAMBDA { sums[I] = parts[I] ^ parts[half + I]; });
            split_tree<Depth - 1, First + 2 * leaves_at(Depth - 1)>(sums, leaf);
        }
    }

    /// The way back. leaf<I>(out) gives both halves of a leaf's product.
    template <size_t Depth, size_t First, class Leaf>
    LANEWISE_INLINE static void join_tree(Vec* out, Leaf leaf) {
        if constexpr (Depth == 0) {
            leaf.template operator()<First>(out);
        } else {
            Vec thirds[3][pow2(Depth)];
            unrolled<3>([&]<size_t I>() LANEWISE_INLINE_LAMBDA {
                join_tree<Depth - 1, First + I * leaves_at(Depth - 1)>(thirds[I], leaf);
            });
            join<pow2(Depth - 1)>(out, thirds[0], thirds[1], thirds[2]);
        }
    }

    /// Leaves lie in groups, with one in each lane.
    template <size_t Depth>
    static void split_columns(uint64_t* leaves, const uint64_t* a, size_t part) {
        for (size_t column = 0; column < part; column += L::words) {
            Vec parts[pow2(Depth)];
            Vec group[lanes] = {};
            uint64_t* out = leaves + lanes * column;
            unrolled<pow2(Depth)>(
                [&]<size_t I>() LANEWISE_INLINE_LAMBDA { parts[I] = load<Vec>(a + I * part + column); });
            split_tree<Depth, 0>(parts, [&]<size_t I>(Vec leaf) LANEWISE_INLINE_LAMBDA {
                group[I % lanes] = leaf;
                if constexpr ((I + 1) % lanes == 0 || I + 1 == leaves_at(Depth)) {
                    arith::transpose<L, 128, lanes>(group);
                    unrolled<lanes>([&]<size_t J>()
                                        LANEWISE_INLINE_LAMBDA { store(out + J * L::words, group[J]); });
                    out += lanes * part;
                }
            });
        }
    }

    template <size_t Depth>
    static void join_columns(uint64_t* wide, const uint64_t* products, size_t part) {
        for (size_t column = 0; column < part; column += L::words) {
            Vec parts[2 * pow2(Depth)];
            Vec groups[2][lanes];
            const uint64_t* in = products + lanes * column;
            join_tree<Depth, 0>(parts, [&]<size_t I>(Vec* out) LANEWISE_INLINE_LAMBDA {
                unrolled<2>([&]<size_t Half>() LANEWISE_INLINE_LAMBDA {
                    if constexpr (I % lanes == 0) {
                        unrolled<lanes>([&]<size_t J>() LANEWISE_INLINE_LAMBDA {
                            groups[Half][J] = load<Vec>(in + J * L::words);
                        });
                        arith::transpose<L, 128, lanes>(groups[Half]);
                        in += lanes * part;
                    }
                    out[Half] = groups[Half][I % lanes];
                });
            });
            unrolled<2 * pow2(Depth)>(
                [&]<size_t I>() LANEWISE_INLINE_LAMBDA { store(wide + I * part + column, parts[I]); });
        }
    }

    // ---- The leaves ----

    static constexpr size_t block = block_words / 2;  ///< In vectors.
    static constexpr size_t block_stride = block * width;

    template <size_t N>
    LANEWISE_INLINE static void karatsuba(Wide* out, const Wide* a, const Wide* b) {
        if constexpr (N == 1) {
            const Wide sums = shuffle<pair_words<0>>(*a, *b) ^ shuffle<pair_words<1>>(*a, *b);
            const Wide low = C::template multiply<0, 0>(*a, *b);
            const Wide high = C::template multiply<1, 1>(*a, *b);
            const Wide middle = C::template multiply<0, 1>(sums, sums) ^ low ^ high;
            out[0] = low ^ shuffle<pair_words<0>>(Wide{}, middle);
            out[1] = high ^ shuffle<pair_words<1>>(middle, Wide{});
        } else {
            Wide sums[2][N / 2];
            Wide thirds[3][N];
            karatsuba<N / 2>(thirds[0], a, b);
            karatsuba<N / 2>(thirds[1], a + N / 2, b + N / 2);
            unrolled<N / 2>([&]<size_t I>() LANEWISE_INLINE_LAMBDA {
                sums[0][I] = a[I] ^ a[N / 2 + I];
                sums[1][I] = b[I] ^ b[N / 2 + I];
            });
            karatsuba<N / 2>(thirds[2], sums[0], sums[1]);
            join<N / 2>(out, thirds[0], thirds[1], thirds[2]);
        }
    }

    /// Adds the product of blocks i of a and b, or with Cross that of their sums with blocks j.
    template <bool Cross>
    LANEWISE_INLINE static void add_block(uint64_t* out, const uint64_t* a, const uint64_t* b, size_t i,
                                          size_t j) {
        Wide factors[2][block];
        Wide product[2 * block];
        unrolled<2 * block>([&]<size_t I>() LANEWISE_INLINE_LAMBDA {
            const uint64_t* const from = (I < block ? a : b) + I % block * width;
            factors[I / block][I % block] =
                load<Wide>(from + i * block_stride) ^ (Cross ? load<Wide>(from + j * block_stride) : Wide{});
        });
        karatsuba<block>(product, factors[0], factors[1]);
        unrolled<2 * block>([&]<size_t I>() LANEWISE_INLINE_LAMBDA {
            store(out + I * width, load<Wide>(out + I * width) ^ product[I]);
        });
    }

    /// With y for one block and n blocks, a product is (1 + y + ... + y^(n - 1)) times the sum of the
    /// a_i b_i y^i, plus the (a_i + a_j)(b_i + b_j) y^(i + j) for all j < i.
    static void multiply_leaves(uint64_t* out, const Factor* a, const Factor* b, size_t count, size_t offset,
                                size_t n) {
        for (size_t i = 0; i < (n + 1) * block_stride; i += L::words) {
            store(out + i, Vec{});
        }
        for (size_t k = 0; k < count; ++k) {
            for (size_t i = 0; i < n; ++i) {
                add_block<false>(out + i * block_stride, a[k].leaves + offset, b[k].leaves + offset, i, i);
            }
        }
        for (uint64_t* column = out; column < out + block_stride; column += L::words) {
            Vec total{};
            for (size_t i = 0; i < n; ++i) {
                total ^= load<Vec>(column + i * block_stride);
                store(column + i * block_stride, total);
            }
            total ^= load<Vec>(column + n * block_stride);
            for (size_t i = 0; i < n; ++i) {
                store(column + (n + i) * block_stride, total ^ load<Vec>(column + i * block_stride));
            }
        }
        for (size_t k = 0; k < count; ++k) {
            for (size_t i = 1; i < n; ++i) {
                for (size_t j = 0; j < i; ++j) {
                    add_block<true>(out + (i + j) * block_stride, a[k].leaves + offset, b[k].leaves + offset,
                                    i, j);
                }
            }
        }
    }

    // ---- The rest ----

    /// Adds a[n] * b[0 .. n] + b[n] * a[0 .. n), which is what word n adds to the product of those below it.
    static void add_rows(uint64_t* out, const uint64_t* a, const uint64_t* b, size_t n) {
        const Wide a_word = Wide{} + a[n];
        const Wide b_word = Wide{} + b[n];
        Wide before{};
        const auto add_vector = [&](size_t i, Wide x, Wide y) LANEWISE_INLINE_LAMBDA {
            const Wide even = C::template multiply<0, 0>(x, b_word) ^ C::template multiply<0, 0>(y, a_word);
            const Wide odd = C::template multiply<1, 0>(x, b_word) ^ C::template multiply<1, 0>(y, a_word);
            store(out + i, load<Wide>(out + i) ^ even ^ shuffle<shift_in_word>(before, odd));
            before = odd;
        };
        size_t i = 0;
        for (; i + width <= n; i += width) {
            add_vector(i, load<Wide>(a + i), load<Wide>(b + i));
        }
        Wide x{};
        Wide y{};
        for (size_t j = 0; j <= n - i; ++j) {
            x[j] = j < n - i ? a[i + j] : 0;
            y[j] = b[i + j];
        }
        add_vector(i, x, y);
        add_vector(i + width, Wide{}, Wide{});
    }
};

}  // namespace lanewise::qcbits
