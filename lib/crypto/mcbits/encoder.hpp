// The product of one error vector with the public key. See Kernels for the contract.
#pragma once

#include "arith/lanes.hpp"
#include "base/scratch.hpp"
#include "crypto/mcbits/code.hpp"

namespace lanewise::mcbits {

/// The L::bits bits from bit `first` on. It reads one byte beyond them.
template <class L>
LANEWISE_INLINE typename L::Vec load_bits(const uint8_t* bytes, size_t first) {
    const uint8_t* const from = bytes + first / 8;
    return load<typename L::Vec>(from) >> first % 8 | load<typename L::Vec>(from + 1) << (8 - first % 8);
}

/// Bit i of the result is the parity of sums[i].
template <class L>
LANEWISE_INLINE uint8_t parities(typename L::Vec* sums) {
    unrolled<3>([&]<size_t Step>() LANEWISE_INLINE_LAMBDA {
        constexpr size_t stride = 4 >> Step;
        LANEWISE_UNROLL
        for (size_t i = 0; i < stride; ++i) {
            L::template exchange<stride>(sums[i], sums[i + stride]);
            sums[i] ^= sums[i + stride];
        }
    });
    uint64_t word = L::fold(sums[0]);
    word ^= word >> 32;
    word ^= word >> 16;
    return static_cast<uint8_t>(word ^ word >> 8);
}

/// sums[j] is row j times `partner`, lane by lane. Each vector of that is loaded once for the four rows.
template <class L, class Vec>
LANEWISE_INLINE void multiply_four_rows(Vec* sums, const uint8_t* rows, size_t size, const Vec* partner,
                                        const uint8_t* ahead) {
    LANEWISE_UNROLL
    for (size_t j = 0; j < 4; ++j) {
        sums[j] = Vec{};
    }
    for (size_t offset = 0; offset < size - L::bytes; offset += L::bytes, ++partner) {
        LANEWISE_UNROLL
        for (size_t j = 0; j < 4; ++j) {
            sums[j] = L::xor_and(sums[j], load<Vec>(rows + j * size + offset), *partner);
        }
        LANEWISE_UNROLL
        for (size_t line = 0; line < 4 * L::bytes; line += 64) {
            __builtin_prefetch(ahead + 4 * offset + line);
        }
    }
    LANEWISE_UNROLL
    for (size_t j = 0; j < 4; ++j) {
        sums[j] = L::xor_and(sums[j], load<Vec>(rows + (j + 1) * size - L::bytes), *partner);
    }
}

template <class L>
bool encode(const Code& code, uint8_t* syndrome, const uint8_t* rows, const Word& error) {
    using Vec = typename L::Vec;
    const size_t r = redundancy(code);
    const size_t size = row_bytes(code);
    const size_t whole = (size - 1) / L::bytes;

    // The part of the error that meets T, which may begin inside a byte. A row's last vector is read so that
    // it ends with the row; its partner has zeros where that overlaps the vector before.
    Vec partner[sizeof(Word) / L::bytes];
    for (size_t i = 0; i < whole; ++i) {
        partner[i] = load_bits<L>(error.bytes, r + i * L::bits);
    }
    partner[whole] = load_bits<L>(error.bytes, r + 8 * size - L::bits);
    __builtin_memset(partner + whole, 0, (whole + 1) * L::bytes - size);

    // Reading the key is what takes the time, so it is fetched ahead, in the order of its addresses.
    const size_t lead = size < 512 ? 8 : 4;
    const uint8_t padding = padding_mask(dimension(code));
    uint8_t last_bytes = 0;
    for (size_t group = 0; group < r; group += 8) {
        const size_t first = lesser(group, r - 8);
        Vec sums[8];
        LANEWISE_UNROLL
        for (size_t row = 0; row < 8; row += 4) {
            const uint8_t* const top = rows + (first + row) * size;
            multiply_four_rows<L>(sums + row, top, size, partner,
                                  rows + lesser(first + row + lead, r - 4) * size);
            for (size_t j = 1; padding != 0 && j <= 4; ++j) {
                last_bytes |= top[j * size - 1];
            }
        }
        syndrome[group / 8] = error.bytes[group / 8] ^ (parities<L>(sums) >> (group - first));
    }
    syndrome[(r - 1) / 8] &= static_cast<uint8_t>(~padding_mask(r));
    wipe_objects(partner);
    return (last_bytes & padding) == 0;
}

}  // namespace lanewise::mcbits
