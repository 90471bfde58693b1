// The table-based AES-CTR and GHASH of Schwabe's thesis, sections 3.3 and 3.5.1.
//
// NOT CONSTANT-TIME. Its addresses depend on the key, and a process that shares the cache can learn them.
#include <array>
#include <bit>

#include "arith/gf256.hpp"
#include "crypto/aes/engine.hpp"
#include "crypto/aes/polyval.hpp"

namespace lanewise::aes {
namespace {

using Columns = std::array<uint32_t, 4>;

/// By row, what a byte adds to its column.
using Tables = std::array<std::array<uint32_t, 256>, 4>;

consteval Tables make_tables(bool mixing) {
    Tables tables{};
    for (size_t x = 0; x < 256; ++x) {
        const uint8_t s = arith::rijndael::sbox_vartime(static_cast<uint8_t>(x));
        const uint32_t twice = arith::rijndael::multiply_vartime(s, 2);
        for (int row = 0; row < 4; ++row) {
            tables[row][x] = std::rotl(mixing ? twice * 0x01000001 ^ s * 0x01010100U : s, 8 * row);
        }
    }
    return tables;
}

alignas(64) constexpr Tables inner = make_tables(true);
alignas(64) constexpr Tables last = make_tables(false);

/// Adds the shares of one column to the next state. Two bytes of a word can be read without a shift.
LANEWISE_INLINE void spread_vartime(Columns& next, const Tables& tables, size_t column, uint32_t word) {
    for (size_t row = 0; row < 4; row += 2, word = static_cast<uint32_t>(ct::barrier(word >> 16))) {
        next[(column - row) % 4] ^= tables[row][word & 0xff];
        next[(column - row - 1) % 4] ^= tables[row + 1][word >> 8 & 0xff];
    }
}

LANEWISE_INLINE Columns round_vartime(const Columns& state, const Tables& tables, const uint32_t* key) {
    Columns next = {key[0], key[1], key[2], key[3]};
    unrolled<4>([&]<size_t I>() LANEWISE_INLINE_LAMBDA { spread_vartime(next, tables, I, state[I]); });
    return next;
}

/// Counter caching: all of the first two rounds that 256 counters share.
class Opening {
public:
    Opening(const uint32_t* key, const uint8_t* block, uint32_t counter) : last_byte_key_(key[3] >> 24) {
        const Columns state = {load<uint32_t>(block) ^ key[0], load<uint32_t>(block + 4) ^ key[1],
                               load<uint32_t>(block + 8) ^ key[2], __builtin_bswap32(counter) ^ key[3]};
        const Columns first = round_vartime(state, inner, key + 4);
        column_ = first[0] ^ inner[3][state[3] >> 24];
        second_ = round_vartime(first, inner, key + 8);
        spread_vartime(second_, inner, 0, first[0]);
    }

    [[nodiscard]] LANEWISE_INLINE Columns state_vartime(uint32_t counter) const {
        Columns state = second_;
        spread_vartime(state, inner, 0, column_ ^ inner[3][(counter & 0xff) ^ last_byte_key_]);
        return state;
    }

private:
    uint32_t last_byte_key_;
    uint32_t column_;  // The first after one round, without the last byte's share.
    Columns second_;   // The state after two, without that column's shares.
};

uint32_t substitute_vartime(uint32_t word) {
    return last[0][word & 0xff] ^ last[1][word >> 8 & 0xff] ^ last[2][word >> 16 & 0xff] ^
           last[3][word >> 24];
}

void keep_schedule(void* cipher, const Schedule& schedule) {
    store(cipher, schedule);
}

template <size_t Rounds>
void ctr_vartime(const uint32_t* key, const Start& start, uint8_t* out, const uint8_t* in, size_t size) {
    uint32_t counter = __builtin_bswap32(load<uint32_t>(start.block + 12));
    Opening opening(key, start.block, counter);
    for (size_t done = 0; done < size; done += 16) {
        Columns state = opening.state_vartime(counter);
        unrolled<Rounds - 2>([&]<size_t I>() LANEWISE_INLINE_LAMBDA {
            state = round_vartime(state, I + 3 == Rounds ? last : inner, key + 4 * (I + 3));
        });
        if (size - done >= 16) {
            unrolled<4>([&]<size_t I>() LANEWISE_INLINE_LAMBDA {
                store(out + done + 4 * I, load<uint32_t>(in + done + 4 * I) ^ state[I]);
            });
        } else {
            const auto stream = std::bit_cast<std::array<uint8_t, 16>>(state);
            for (size_t i = 0; done + i < size; ++i) {
                out[done + i] = in[done + i] ^ stream[i];
            }
        }
        if (++counter % 256 == 0) {
            opening = Opening(key, start.block, counter);
        }
    }
}

void any_ctr_vartime(const void* cipher, const Start& start, uint8_t* out, const uint8_t* in, size_t size) {
    constexpr std::array by_rounds = {ctr_vartime<10>, ctr_vartime<12>, ctr_vartime<14>};
    const Schedule& schedule = *static_cast<const Schedule*>(cipher);
    by_rounds[schedule.rounds / 2 - 5](schedule.words, start, out, in, size);
}

using Block [[gnu::vector_size(16)]] = uint64_t;

/// For each byte of a block, the products of H with its 16 low nibbles, and then with its 16 high ones.
using Multiples = Block[32][16];

void prepare_multiples(void* memory, const uint8_t* h) {
    Multiples& multiples = *static_cast<Multiples*>(memory);
    Polynomial multiple = Polynomial::from_block(h);
    for (size_t i = 0; i < 128; ++i) {
        std::array<uint8_t, 16> block{};
        multiple.to_block(block.data());
        Block* const table = multiples[i / 4 ^ 1];
        table[0] = Block{};
        // The top bit comes first, so the entries that are known are the multiples of twice this one.
        for (size_t bit = 8 >> i % 4, known = 0; known < 16; known += 2 * bit) {
            table[known + bit] = table[known] ^ load<Block>(block.data());
        }
        multiple = {multiple.low >> 1 | multiple.high << 63,
                    multiple.high >> 1 ^ (multiple.low & 1) * (uint64_t{0xe1} << 56)};
    }
}

void hash_vartime(const void* memory, uint8_t* y, const uint8_t* data, size_t blocks) {
    const Multiples& multiples = *static_cast<const Multiples*>(memory);
    auto state = load<Block>(y);
    for (size_t n = 0; n < blocks; ++n) {
        const Block factor = state ^ load<Block>(data + 16 * n);
        Block sums[4] = {};
        unrolled<32>([&]<size_t I>() LANEWISE_INLINE_LAMBDA {
            sums[I % 4] ^= multiples[I][factor[I / 16] >> I % 16 * 4 & 15];
        });
        state = (sums[0] ^ sums[1]) ^ (sums[2] ^ sums[3]);
    }
    store(y, state);
}

}  // namespace

constinit const Engine Engine::table = {"table",           sizeof(Schedule),
                                        sizeof(Multiples), substitute_vartime,
                                        keep_schedule,     prepare_multiples,
                                        any_ctr_vartime,   hash_vartime,
                                        nullptr,           nullptr};

}  // namespace lanewise::aes
