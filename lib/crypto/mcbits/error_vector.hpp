// From t secret positions to a word with ones there. See Kernels for the contract.
#pragma once

#include "arith/transpose.hpp"
#include "base/scratch.hpp"
#include "crypto/mcbits/code.hpp"

namespace lanewise::mcbits {

/// The mask of two of the t values being equal. The list goes on for 2 * lanes values that match nothing.
template <class L>
uint64_t has_repeat(const uint16_t* list, size_t t) {
    using U16 = typename L::U16;
    constexpr size_t lanes = L::bytes / 2;
    // Each block is compared with the list at every later offset. Only 0 - 1 has the top bit.
    U16 equal[2] = {};
    for (size_t first = 0; first < t; first += 2 * lanes) {
        const U16 blocks[2] = {load<U16>(list + first), load<U16>(list + first + lanes)};
        for (size_t later = first + 1; later < lesser(t, first + lanes + 1); ++later) {
            equal[0] |= (blocks[0] ^ load<U16>(list + later)) - 1;
        }
        for (size_t later = first + lanes + 1; later < t; ++later) {
            equal[0] |= (blocks[0] ^ load<U16>(list + later)) - 1;
            equal[1] |= (blocks[1] ^ load<U16>(list + later)) - 1;
        }
    }
    uint64_t any = 0;
    for (size_t i = 0; i < L::words; ++i) {
        any |= arith::as<typename L::U64>((equal[0] | equal[1]) >> 15)[i];
    }
    return ct::nonzero_mask(any);
}

/// Eight positions, each cut into the index of its vector, of its byte there, and of its bit there.
template <class L>
struct EightPositions {
    using Vec = typename L::Vec;
    static constexpr size_t byte_bits = ceil_log2(L::bytes);
    static_assert(max_m - 3 <= 2 * byte_bits + 1);

    Vec in_byte;              ///< Bit i of byte j says whether position i is in byte j of a vector.
    Vec in_vector[2];         ///< The same for vector j of the word.
    typename L::ByteMap bit;  ///< Takes bit i to the bit of position i.

    /// Only the first `count` have a bit.
    LANEWISE_INLINE void set(const uint16_t* positions, size_t count) {
        uint64_t bytes[2] = {};
        unrolled<8>([&]<size_t I>() LANEWISE_INLINE_LAMBDA {
            bytes[0] |= (uint64_t{positions[I]} & 0xff) << (8 * I);
            bytes[1] |= uint64_t{positions[I]} >> 8 << (8 * I);
        });
        // A shift by a secret amount, in three masked steps.
        uint64_t units = arith::byte_ones >> (64 - 8 * count);
        unrolled<3>([&]<size_t B>() LANEWISE_INLINE_LAMBDA {
            units = ct::select((bytes[0] >> B & arith::byte_ones) * 0xff, units << pow2(B), units);
        });
        bit = L::byte_map(units);

        const uint64_t planes[2] = {arith::transpose_bits(bytes[0]), arith::transpose_bits(bytes[1])};
        const auto plane = [&](size_t b) LANEWISE_INLINE_LAMBDA {
            return L::splat((planes[b / 8] >> (b % 8 * 8) & 0xff) * arith::byte_ones);
        };
        Vec other_byte{};
        Vec other_vector{};
        unrolled<byte_bits>([&]<size_t B>() LANEWISE_INLINE_LAMBDA {
            other_byte |= plane(3 + B) ^ L::template stride_bits<8 << B>();
            other_vector |= plane(3 + byte_bits + B) ^ L::template stride_bits<8 << B>();
        });
        in_byte = ~other_byte;
        in_vector[0] = ~other_vector & ~plane(3 + 2 * byte_bits);
        in_vector[1] = ~other_vector & plane(3 + 2 * byte_bits);
    }
};

template <class L>
bool place_errors(const Code& code, Word& error, const uint16_t* positions) {
    using Vec = typename L::Vec;
    using U16 = typename L::U16;
    alignas(64) uint16_t list[max_t + L::bytes];
    for (size_t i = 0; i < max_t + L::bytes; i += L::bytes / 2) {
        store(list + i, L::template iota<U16>() + static_cast<uint16_t>(pow2(max_m) + i));
    }
    __builtin_memcpy(list, positions, 2 * code.t);
    // The whole draw is discarded, so the verdict says nothing about the one that is kept.
    const bool distinct = ct::declassified(has_repeat<L>(list, code.t)) == 0;
    EightPositions<L> eight;
    if (distinct) {
        error = {};
    }
    for (size_t i = 0; distinct && i < code.t; i += 8) {
        eight.set(list + i, lesser(8, code.t - i));
        const auto* const in_vector = reinterpret_cast<const uint8_t*>(eight.in_vector);
        const Vec in_byte = eight.in_byte;
        const auto bit = eight.bit;
        for (size_t j = 0, count = ceil_div(code.n, L::bits); j < count; ++j) {
            const Vec here = in_byte & arith::as<Vec>(typename L::U8{} + in_vector[j]);
            store(error.bytes + j * L::bytes,
                  load<Vec>(error.bytes + j * L::bytes) ^ L::apply(bit, L::operand(here)));
        }
    }
    wipe_objects(list, eight);
    return distinct;
}

}  // namespace lanewise::mcbits
