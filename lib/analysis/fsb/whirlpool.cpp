#include "analysis/fsb/whirlpool.hpp"

#include <algorithm>

#include "base/bits.hpp"

namespace lanewise::fsb {
namespace {

/// A row in each word, with its first byte lowest.
using State = std::array<uint64_t, 8>;

constexpr size_t rounds = 10;
constexpr State initial = {};

/// The S-box is made of two on four bits, which are written here from their first entry on.
constexpr std::array<uint8_t, 256> sbox = [] {
    const auto e = [](size_t x) { return 0x1b9cd6f3e874a250U >> (60 - 4 * x) & 15; };
    const auto r = [](size_t x) { return 0x7cbde49f638a2510U >> (60 - 4 * x) & 15; };
    size_t e_inverse[16] = {};
    for (size_t x = 0; x < 16; ++x) {
        e_inverse[e(x)] = x;
    }
    std::array<uint8_t, 256> box = {};
    for (size_t x = 0; x < box.size(); ++x) {
        const size_t high = e(x / 16);
        const size_t low = e_inverse[x % 16];
        const size_t mixed = r(high ^ low);
        box[x] = static_cast<uint8_t>(16 * e(high ^ mixed) + e_inverse[low ^ mixed]);
    }
    return box;
}();

/// What the byte in each column adds to a row. For the first it is its substitute times (1, 1, 4, 1, 8, 5, 2,
/// 9).
constexpr auto spread = [] {
    const auto twice = [](uint64_t x) { return 2 * x ^ (x >> 7) * 0x11d; };
    std::array<std::array<uint64_t, 256>, 8> rows = {};
    for (size_t x = 0; x < 256; ++x) {
        const uint64_t s1 = sbox[x];
        const uint64_t s2 = twice(s1);
        const uint64_t s4 = twice(s2);
        const uint64_t s8 = twice(s4);
        for (const uint64_t product : {s1, s1, s4, s1, s8, s4 ^ s1, s2, s8 ^ s1}) {
            rows[0][x] = rows[0][x] >> 8 | product << 56;
        }
        for (size_t column = 1; column < 8; ++column) {
            rows[column][x] = std::rotl(rows[column - 1][x], 8);
        }
    }
    return rows;
}();

constexpr State round_with(const State& in, State key) {
#pragma GCC unroll 8
    for (size_t row = 0; row < 8; ++row) {
#pragma GCC unroll 8
        for (size_t column = 0; column < 8; ++column) {
            key[(row + column) % 8] ^= spread[column][in[row] >> 8 * column & 255];
        }
    }
    return key;
}

using Schedule = std::array<State, rounds>;

constexpr Schedule schedule_of(State key) {
    const auto constants = std::bit_cast<std::array<uint64_t, 32>>(sbox);
    Schedule keys = {};
    for (size_t round = 0; round < rounds; ++round) {
        keys[round] = key = round_with(key, {constants[round]});
    }
    return keys;
}

/// That of every first block, and FSB48 has no other.
constexpr Schedule first_schedule = schedule_of(initial);

State sum(State a, const State& b) {
    std::ranges::transform(a, b, a.begin(), std::bit_xor());
    return a;
}

void compress(State& hash, const uint8_t* block) {
    const State start = sum(hash, load<State>(block));
    State state = start;
    for (const State& key : hash == initial ? first_schedule : schedule_of(hash)) {
        state = round_with(state, key);
    }
    hash = sum(start, state);
}

}  // namespace

std::array<uint8_t, 64> whirlpool(ByteView message) {
    const uint64_t bits = 8 * message.size();
    State hash = initial;
    for (; message.size() >= 64; message = message.subspan(64)) {
        compress(hash, message.data());
    }
    // The length takes the last 32 bytes.
    uint8_t last[128] = {};
    *std::ranges::copy(message, last).out = 0x80;
    const size_t size = message.size() < 32 ? 64 : 128;
    store(last + size - 8, __builtin_bswap64(bits));
    for (size_t at = 0; at < size; at += 64) {
        compress(hash, last + at);
    }
    return std::bit_cast<std::array<uint8_t, 64>>(hash);
}

}  // namespace lanewise::fsb
