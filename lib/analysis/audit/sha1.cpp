#include "analysis/audit/sha1.hpp"

#include "base/bits.hpp"

namespace lanewise::audit {
namespace {

using State = std::array<uint32_t, 5>;

void compress(State& state, const uint8_t* block) {
    std::array<uint32_t, 80> schedule{};
    auto [a, b, c, d, e] = state;
    for (size_t t = 0; t < 80; ++t) {
        schedule[t] =
            t < 16 ? __builtin_bswap32(load<uint32_t>(block + 4 * t))
                   : std::rotl(schedule[t - 3] ^ schedule[t - 8] ^ schedule[t - 14] ^ schedule[t - 16], 1);
        const uint32_t mixed = t < 20   ? (d ^ (b & (c ^ d))) + 0x5a827999
                               : t < 40 ? (b ^ c ^ d) + 0x6ed9eba1
                               : t < 60 ? ((b & c) | (d & (b | c))) + 0x8f1bbcdc
                                        : (b ^ c ^ d) + 0xca62c1d6;
        const uint32_t next = std::rotl(a, 5) + mixed + e + schedule[t];
        e = std::exchange(d, std::exchange(c, std::rotl(std::exchange(b, std::exchange(a, next)), 30)));
    }
    state = {state[0] + a, state[1] + b, state[2] + c, state[3] + d, state[4] + e};
}

}  // namespace

std::array<uint8_t, 20> sha1(ByteView message) {
    Bytes padded(message.begin(), message.end());
    padded.push_back(0x80);
    padded.resize(round_up(padded.size() + 8, 64));
    store(&padded[padded.size() - 8], __builtin_bswap64(8 * message.size()));
    State state = {0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476, 0xc3d2e1f0};
    for (size_t i = 0; i < padded.size(); i += 64) {
        compress(state, &padded[i]);
    }
    for (uint32_t& word : state) {
        word = __builtin_bswap32(word);
    }
    return std::bit_cast<std::array<uint8_t, 20>>(state);
}

}  // namespace lanewise::audit
