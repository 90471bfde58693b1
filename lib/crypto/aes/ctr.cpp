#include <algorithm>

#include "crypto/aes/key.hpp"

namespace lanewise::aes {

Ctr::Ctr(ByteView key, Implementation implementation) : Ctr(key, engine_of(implementation)) {}

Ctr::Ctr(ByteView key, const Engine& engine) : key_(std::make_shared<ExpandedKey>(engine, key, false)) {}

/// An engine counts in 32 bits, so each run ends where they wrap.
void Ctr::apply(ByteSpan out, std::span<const uint8_t, block_bytes> iv, ByteView in, uint64_t offset) const {
    check_output(out, in.size());
    const uint128_t first = uint128_t{__builtin_bswap64(load<uint64_t>(iv.data()))} << 64 |
                            __builtin_bswap64(load<uint64_t>(&iv[8]));
    for (size_t done = 0; done < in.size();) {
        const uint128_t position = uint128_t{offset} + done;
        const uint128_t counter = first + position / block_bytes;
        const auto skipped = static_cast<size_t>(position % block_bytes);
        const size_t room = (pow2(32) - static_cast<uint32_t>(counter)) * block_bytes - skipped;
        const size_t size = std::min(in.size() - done, room);
        Start start = {{}, true};
        store(start.block, __builtin_bswap64(static_cast<uint64_t>(counter >> 64)));
        store(start.block + 8, __builtin_bswap64(static_cast<uint64_t>(counter)));
        key_->apply(out.subspan(done, size), start, skipped, in.subspan(done, size));
        done += size;
    }
}

}  // namespace lanewise::aes
