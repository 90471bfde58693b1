// Lane types: what a kernel may ask of a vector register.
//
// A lane type L is a struct of types and static functions, and every kernel is a template over one. The
// vectors are the compiler's own, so arithmetic, logic and shifts are plain operators. BasicLanes has the
// other operations in a form that any CPU can run; a back end derives from it and hides those that its
// instructions do better. Every operation takes a time that is independent of the vectors' contents.
//
// Bit p of a vector is bit p % 64 of its word p / 64, as in memory.
#pragma once

#include "base/bits.hpp"
#include "base/ct.hpp"
#include "lanewise/backend.hpp"

namespace lanewise::arith {

template <size_t Bytes>
struct Vectors;

template <>
struct Vectors<16> {
    using U8 [[gnu::vector_size(16)]] = uint8_t;
    using U16 [[gnu::vector_size(16)]] = uint16_t;
    using U32 [[gnu::vector_size(16)]] = uint32_t;
    using U64 [[gnu::vector_size(16)]] = uint64_t;
};

template <>
struct Vectors<32> {
    using U8 [[gnu::vector_size(32)]] = uint8_t;
    using U16 [[gnu::vector_size(32)]] = uint16_t;
    using U32 [[gnu::vector_size(32)]] = uint32_t;
    using U64 [[gnu::vector_size(32)]] = uint64_t;
};

template <>
struct Vectors<64> {
    using U8 [[gnu::vector_size(64)]] = uint8_t;
    using U16 [[gnu::vector_size(64)]] = uint16_t;
    using U32 [[gnu::vector_size(64)]] = uint32_t;
    using U64 [[gnu::vector_size(64)]] = uint64_t;
};

/// The same bits as another type of the same size.
template <class To, class From>
LANEWISE_INLINE To as(From from) {
    return __builtin_bit_cast(To, from);
}

inline constexpr uint64_t byte_ones = 0x0101010101010101;

/// The word whose bit p is set where p & stride is, for a stride of 1, 2, 4, ..., 32.
LANEWISE_INLINE constexpr uint64_t stride_mask(size_t stride) {
    return ~(~uint64_t{0} / (pow2(stride) + 1));
}

/// Word `index` of a string whose bit p is set where p & stride is, for any power of two.
LANEWISE_INLINE constexpr uint64_t stride_word(size_t stride, size_t index) {
    constexpr uint64_t masks[] = {stride_mask(1), stride_mask(2),  stride_mask(4),
                                  stride_mask(8), stride_mask(16), stride_mask(32)};
    return stride < 64 ? masks[trailing_zeros(stride)] : (64 * index & stride) != 0 ? ~uint64_t{0} : 0;
}

/// Trades the bits of a at the positions p with p & Stride set for those of b at p - Stride, within each
/// 64-bit word. If the choice between a and b is one more bit of the position, two such bits trade places.
template <size_t Stride, class Word>
LANEWISE_INLINE void exchange_in_words(Word& a, Word& b) {
    constexpr uint64_t low = ~stride_mask(Stride);
    const Word difference = ((a >> Stride) ^ b) & low;
    a ^= difference << Stride;
    b ^= difference;
}

/// In each 64-bit word, bit j of byte i becomes bit i of byte j.
template <class Word>
LANEWISE_INLINE constexpr Word transpose_bits(Word x) {
    LANEWISE_UNROLL
    for (size_t stride = 1; stride < 8; stride *= 2) {
        const Word difference = (x ^ (x >> (7 * stride))) & (stride_mask(stride) & ~stride_mask(8 * stride));
        x ^= difference ^ (difference << (7 * stride));
    }
    return x;
}

template <size_t Bytes>
struct BasicLanes {
    using U8 = typename Vectors<Bytes>::U8;
    using U16 = typename Vectors<Bytes>::U16;
    using U32 = typename Vectors<Bytes>::U32;
    using U64 = typename Vectors<Bytes>::U64;
    using Vec = U64;  ///< Where the size of a lane does not matter.

    static constexpr size_t bytes = Bytes;
    static constexpr size_t bits = 8 * Bytes;
    static constexpr size_t words = Bytes / 8;
    static constexpr size_t registers = Bytes / 2;  ///< How many vectors a kernel should keep at hand.

    LANEWISE_INLINE static Vec splat(uint64_t word) { return Vec{} + word; }

    /// The vector 0, 1, 2, ...
    template <class V>
    LANEWISE_INLINE static V iota() {
        constexpr size_t count = Bytes / sizeof(V{}[0]);
        return []<size_t... I>(std::index_sequence<I...>)
                   LANEWISE_INLINE_LAMBDA { return V{I...}; }(std::make_index_sequence<count>());
    }

    /// The vector whose bit p is set where p & Stride is.
    template <size_t Stride>
    LANEWISE_INLINE static Vec stride_bits() {
        if constexpr (Stride < 64) {
            constexpr uint64_t mask = stride_mask(Stride);
            return splat(mask);
        } else {
            return 0 - (iota<U64>() / (Stride / 64) & 1);
        }
    }

    /// sum ^ (a & b), the step of every bitsliced product.
    LANEWISE_INLINE static Vec xor_and(Vec sum, Vec a, Vec b) { return sum ^ (a & b); }

    template <class V>
    LANEWISE_INLINE static V select(V mask, V if_set, V if_clear) {
        return if_clear ^ (mask & (if_set ^ if_clear));
    }

    /// Adds a and b to `sum` in each bit position, and returns the carries.
    LANEWISE_INLINE static Vec full_add(Vec& sum, Vec a, Vec b) {
        const Vec odd = a ^ b;
        const Vec carry = (a & b) | (odd & sum);
        sum ^= odd;
        return carry;
    }

    /// transpose_bits.
    LANEWISE_INLINE static Vec transpose_words(Vec v) { return transpose_bits(v); }

    /// The XOR of all words.
    LANEWISE_INLINE static uint64_t fold(Vec v) {
        uint64_t sum = 0;
        LANEWISE_UNROLL
        for (size_t i = 0; i < words; ++i) {
            sum ^= v[i];
        }
        return sum;
    }

    /// Bit i tells whether lane i is at most `limit`.
    LANEWISE_INLINE static uint32_t which_at_most(U32 v, uint32_t limit) {
        const U64 marks = as<U64>(as<U32>(v <= limit) & ((U32{} + 1) << iota<U32>()));
        const uint64_t halves = fold(marks);
        return static_cast<uint32_t>(halves | halves >> 32);
    }

    /// In each lane, the mask of its bit `index`, which is public.
    LANEWISE_INLINE static U64 bit_mask(U64 v, size_t index) { return 0 - ((v >> index) & 1); }

    /// In each byte, the mask of its having that value.
    LANEWISE_INLINE static Vec equal_bytes(Vec v, uint8_t value) {
        constexpr uint64_t low = 0x7f * byte_ones;
        const Vec difference = v ^ value * byte_ones;
        const Vec top = ~(((difference & low) + low) | difference | low);
        return top | (top - (top >> 7));
    }

    /// In each lane, puts the lesser value in a and the greater in b. Their top bits must be clear.
    template <class V>
    LANEWISE_INLINE static void order(V& a, V& b) {
        const V swap = (a ^ b) & (0 - ((b - a) >> (8 * sizeof(a[0]) - 1)));
        a ^= swap;
        b ^= swap;
    }

    /// Lane i of the result is lane i ^ distance of v. The distance is public.
    template <class V>
    LANEWISE_INLINE static V swap_lanes(V v, size_t distance) {
        V swapped{};
        for (size_t i = 0; i < Bytes / sizeof(v[0]); ++i) {
            swapped[i] = v[i ^ distance];
        }
        return swapped;
    }

    /// Bit p of the result is bit p + Distance of v, if both lie in one aligned block of 4 * |Distance| bits.
    /// The other bits are arbitrary. |Distance| is a power of two.
    template <int Distance>
    LANEWISE_INLINE static Vec slide(Vec v) {
        if constexpr (Distance % 32 == 0) {
            return []<int... I>(U32 x, std::integer_sequence<int, I...>) LANEWISE_INLINE_LAMBDA {
                return as<Vec>(
                    __builtin_shufflevector(x, x, ((I + Distance / 32) & (2 * int{words} - 1))...));
            }(as<U32>(v), std::make_integer_sequence<int, 2 * words>());
        } else if constexpr (Distance > 0) {
            return v >> Distance;
        } else {
            return v << -Distance;
        }
    }

    /// The last byte of `before`, then all but the last of v.
    LANEWISE_INLINE static Vec shift_in_byte(Vec before, Vec v) {
        return [&]<size_t... I>(std::index_sequence<I...>) LANEWISE_INLINE_LAMBDA {
            return v << 8 | __builtin_shufflevector(before, v, (words - 1 + I)...) >> 56;
        }(std::make_index_sequence<words>());
    }

    /// As exchange_in_words, but for any power of two below `bits`.
    template <size_t Stride>
    LANEWISE_INLINE static void exchange(Vec& a, Vec& b) {
        if constexpr (Stride < 64) {
            exchange_in_words<Stride>(a, b);
        } else {
            []<size_t... I>(Vec& x, Vec& y, std::index_sequence<I...>) LANEWISE_INLINE_LAMBDA {
                constexpr size_t s = Stride / 64;
                const Vec low = __builtin_shufflevector(x, y, ((I & s) != 0 ? words + I - s : I)...);
                y = __builtin_shufflevector(x, y, ((I & s) != 0 ? words + I : I + s)...);
                x = low;
            }(a, b, std::make_index_sequence<words>());
        }
    }

    /// A secret 8 x 8 matrix over GF(2), to be applied to every byte of a vector.
    struct ByteMap {
        uint64_t column[8];  ///< Each in all eight bytes.
    };

    /// Maps work on these, since gcc takes a vector that is wider than its registers through memory.
    using Part [[gnu::vector_size(16)]] = uint64_t;

    /// A vector, in the form in which byte maps read it.
    struct Operand {
        Vec has_bit[8];  ///< In each byte, the mask of that bit.
    };

    /// The map that sends bit j of its input to byte j of `columns`.
    LANEWISE_INLINE static ByteMap byte_map(uint64_t columns) {
        ByteMap map;
        LANEWISE_UNROLL
        for (size_t j = 0; j < 8; ++j) {
            map.column[j] = (columns >> (8 * j) & 0xff) * byte_ones;
        }
        return map;
    }

    LANEWISE_INLINE static Operand operand(Vec v) {
        Operand result;
        LANEWISE_UNROLL
        for (size_t i = 0; i < Bytes / 16; ++i) {
            const Part part = {v[2 * i], v[2 * i + 1]};
            LANEWISE_UNROLL
            for (size_t j = 0; j < 8; ++j) {
                const Part bit = (part >> j) & byte_ones;
                store(reinterpret_cast<uint8_t*>(result.has_bit + j) + 16 * i, (bit << 8) - bit);
            }
        }
        return result;
    }

    LANEWISE_INLINE static Vec apply(const ByteMap& map, const Operand& v) {
        Part sums[Bytes / 16] = {};
        LANEWISE_UNROLL
        for (size_t j = 0; j < 8; ++j) {
            LANEWISE_UNROLL
            for (size_t i = 0; i < Bytes / 16; ++i) {
                sums[i] ^=
                    load<Part>(reinterpret_cast<const uint8_t*>(v.has_bit + j) + 16 * i) & map.column[j];
            }
        }
        return load<Vec>(sums);
    }
};

/// The index of the lowest set bit of a public vector, or L::bits if there is none.
template <class L>
LANEWISE_INLINE size_t first_set_vartime(typename L::Vec v) {
    for (size_t i = 0; i < L::words; ++i) {
        if (v[i] != 0) {
            return 64 * i + trailing_zeros(v[i]);
        }
    }
    return L::bits;
}

/// The compiler splits these vectors into whatever the baseline instruction set has.
struct PortableLanes : BasicLanes<32> {
    static constexpr Backend backend = Backend::portable;
};

}  // namespace lanewise::arith
