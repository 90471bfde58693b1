#include "analysis/equihash/strings.hpp"

#include <algorithm>

#include "analysis/equihash/blake2b.hpp"

namespace lanewise::equihash {

std::array<uint8_t, 16> personalisation(const Parameters& p) {
    std::array<uint8_t, 16> bytes = {};
    std::ranges::copy(p.prefix(), bytes.begin());
    store(&bytes[8], p.n() | p.k() << 32);
    return bytes;
}

Midstate midstate_of(const Parameters& p, ByteView input) {
    Midstate start = {};
    std::ranges::copy(blake2b_iv, start.state);
    start.state[0] ^= 0x01010000 | strings_per_hash(p) * p.n() / 8;
    const std::array<uint8_t, 16> personal = personalisation(p);
    start.state[6] ^= load<uint64_t>(personal.data());
    start.state[7] ^= load<uint64_t>(personal.data() + 8);

    for (; input.size() >= 128; input = input.subspan(128)) {
        uint64_t block[16];
        std::ranges::copy(input.first(128), reinterpret_cast<uint8_t*>(block));
        start.absorbed += 128;
        blake2b_compress<void>(start.state, block, start.absorbed, false);
    }
    std::ranges::copy(input, reinterpret_cast<uint8_t*>(start.tail));
    start.tail_bytes = input.size();
    return start;
}

}  // namespace lanewise::equihash
