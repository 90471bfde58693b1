// The bitsliced AES of Käsper and Schwabe (Schwabe's thesis, section 3.4), on vectors of any width.
//
// Vector i holds bit i of every byte. Each 16 bytes of it are laid out like a block, and the bits of a byte
// belong to eight blocks. There are three departures:
//   - ShiftRows is never done. After n rounds row r lies n r columns to the right of its place, and
//     MixColumns and the round keys allow for that ("fixslicing", by Adomnicai and Peyrin).
//   - The S-box lacks its constant. MixColumns would leave that as it is, so the round keys add it.
//   - Counter caching also saves the conversion of the input.
#pragma once

#include "arith/gf256.hpp"
#include "arith/transpose.hpp"
#include "crypto/aes/counters.hpp"
#include "crypto/aes/integer_ghash.hpp"
#include "sbox_circuit.hpp"

namespace lanewise::aes {

/// L::shuffles_bytes says whether any order of bytes is one instruction.
template <class L>
class Bitsliced {
public:
    static constexpr Engine engine(const char* name) {
        using Ghash = IntegerGhash<L>;
        return {name,       sizeof(Cipher), Ghash::powers_bytes,
                substitute, prepare_cipher, Ghash::prepare,
                ctr,        Ghash::hash,    nullptr,
                nullptr};
    }

private:
    using V = typename L::Vec;
    using B = Blocks<L>;

    static constexpr size_t batch_bytes = 8 * L::bytes;

    /// The order in which a byte comes from so many rows and columns on, and `skew` more columns for each
    /// row.
    static consteval uint64_t order(size_t rows, size_t columns, size_t skew) {
        uint64_t from = 0;
        for (size_t i = 0; i < 16; ++i) {
            from |= ((i + rows) % 4 + (i / 4 + columns + i % 4 * skew) % 4 * 4) << 4 * i;
        }
        return from;
    }

    template <size_t Rows, size_t Columns>
    LANEWISE_INLINE static V turn(V v) {
        if constexpr (L::shuffles_bytes) {
            return B::template shuffle<order(Rows, Columns, 0)>(v);
        } else {
            const auto x = as<typename L::U32>(v);
            const auto y = __builtin_shufflevector(x, x, Columns % 4, (Columns + 1) % 4, (Columns + 2) % 4,
                                                   (Columns + 3) % 4);
            return as<V>(y >> 8 * Rows | y << (32 - 8 * Rows));
        }
    }

    /// Does ShiftRows so many times.
    LANEWISE_INLINE static V shift_rows(V v, size_t times) {
        v = times % 2 == 0 ? v : B::template shuffle<order(0, 0, 1)>(v);
        return times % 4 < 2 ? v : B::template shuffle<order(0, 0, 2)>(v);
    }

    /// Each byte becomes x (a + b) + b + (c + d), where b, c and d are the three below it.
    template <size_t Drift>
    LANEWISE_INLINE static void mix_columns(V* out, const V* in, const V* key) {
        const V top = in[7] ^ turn<1, Drift>(in[7]);
        V lower = top;
        unrolled<8>([&]<size_t I>() LANEWISE_INLINE_LAMBDA {
            const V below = turn<1, Drift>(in[I]);
            const V sum = in[I] ^ below;
            const V doubled = I == 1 || I == 3 || I == 4 ? lower ^ top : lower;
            out[I] = below ^ key[I] ^ doubled ^ turn<2, 2 * Drift>(sum);
            lower = sum;
        });
    }

    LANEWISE_INLINE static void sub_bytes(V* out, const V* in) {
        sbox_circuit(in, [&](size_t i, V bits) LANEWISE_INLINE_LAMBDA { out[i] = bits; });
    }

    struct Cipher {
        static constexpr size_t period = 8;

        V keys[max_rounds + 1][8];
        size_t rounds;

        /// The rounds from `first` to `last`, which ends early if it is the cipher's last.
        LANEWISE_OUTLINED void run(V* state, size_t first, size_t last) const {
            V x[8];
            unrolled<8>([&]<size_t I>() LANEWISE_INLINE_LAMBDA { x[I] = state[I]; });
            for (size_t round = first; round <= last; ++round) {
                V y[8];
                sub_bytes(y, x);
                if (round == rounds) {
                    unrolled<8>([&]<size_t I>() LANEWISE_INLINE_LAMBDA {
                        x[I] = shift_rows(y[I] ^ keys[round][I], round);
                    });
                    arith::transpose<L, 1>(x);
                    break;
                }
                if (round % 2 == 0) {
                    round % 4 == 0 ? mix_columns<0>(x, y, keys[round]) : mix_columns<2>(x, y, keys[round]);
                } else {
                    round % 4 == 1 ? mix_columns<1>(x, y, keys[round]) : mix_columns<3>(x, y, keys[round]);
                }
            }
            unrolled<8>([&]<size_t I>() LANEWISE_INLINE_LAMBDA { state[I] = x[I]; });
        }

        template <size_t N>
        LANEWISE_INLINE void begin(V* x, const Counter<L>& counter) const {
            unrolled<N>([&]<size_t I>() LANEWISE_INLINE_LAMBDA { x[I] = counter.at(I); });
            arith::transpose<L, 1>(x);
            unrolled<N>([&]<size_t I>() LANEWISE_INLINE_LAMBDA { x[I] ^= keys[0][I]; });
            run(x, 1, 2);
        }
    };

    static uint32_t substitute(uint32_t word) {
        constexpr auto ones = static_cast<uint32_t>(arith::byte_ones);
        uint32_t planes[8];
        unrolled<8>([&]<size_t I>() LANEWISE_INLINE_LAMBDA { planes[I] = word >> I; });
        uint32_t result = arith::rijndael::sbox_constant * ones;
        sbox_circuit(planes,
                     [&](size_t i, uint32_t bits) LANEWISE_INLINE_LAMBDA { result ^= (bits & ones) << i; });
        return result;
    }

    static void prepare_cipher(void* memory, const Schedule& schedule) {
        Cipher& cipher = *static_cast<Cipher*>(memory);
        cipher.rounds = schedule.rounds;
        for (size_t round = 0; round <= schedule.rounds; ++round) {
            const uint64_t constant = round == 0 ? 0 : arith::rijndael::sbox_constant * arith::byte_ones;
            const V key = shift_rows(B::repeat(schedule.words + 4 * round), 0 - round) ^ constant;
            for (size_t i = 0; i < 8; ++i) {
                const V bits = key >> i & arith::byte_ones;
                cipher.keys[round][i] = (bits << 8) - bits;
            }
        }
    }

    static void ctr(const void* memory, const Start& start, uint8_t* out, const uint8_t* in, size_t size) {
        const Cipher& cipher = *static_cast<const Cipher*>(memory);
        V table[Openings<L, Cipher>::table_vectors];
        Openings<L, Cipher> openings(cipher, start, size, table);
        V x[8];
        for (size_t done = 0; done < size; done += batch_bytes) {
            openings.next(x);
            cipher.run(x, 3, cipher.rounds);
            const size_t count = lesser(size - done, batch_bytes);
            size_t i = 0;
            for (; i + L::bytes <= count; i += L::bytes) {
                store(out + done + i, load<V>(in + done + i) ^ x[i / L::bytes]);
            }
            for (; i < count; ++i) {
                out[done + i] = in[done + i] ^ reinterpret_cast<const uint8_t*>(x)[i];
            }
        }
        wipe_objects(x);
    }
};

}  // namespace lanewise::aes
