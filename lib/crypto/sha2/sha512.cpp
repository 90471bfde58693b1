#include "crypto/sha2/sha512.hpp"

#include <algorithm>

#include "base/dispatch.hpp"
#include "base/scratch.hpp"
#include "crypto/sha2/compress512.hpp"

namespace lanewise::sha2 {

constinit const Kernels512 Kernels512::portable = {compress512<arith::PortableLanes>};

Sha512::Sha512()
    : state_(std::to_array(initial_state<uint64_t>.word)), compress_(dispatch<Kernels512>().compress) {}

Sha512::~Sha512() {
    wipe_objects(state_);
}

Sha512& Sha512::absorb(ByteView input) {
    const size_t held = length_ % 128;
    length_ += input.size();
    if (held != 0) {
        const size_t taken = lesser(128 - held, input.size());
        std::copy_n(input.begin(), taken, block_.begin() + held);
        input = input.subspan(taken);
        compress_(state_.data(), block_.data(), (held + taken) / 128);
    }
    compress_(state_.data(), input.data(), input.size() / 128);
    std::ranges::copy(input.last(input.size() % 128), block_.begin());
    return *this;
}

Secret<64> Sha512::finish() {
    std::array<uint8_t, 128 + 16> padding = {0x80};
    const size_t size = round_up(length_ + 17, 128) - length_;
    store(&padding[size - 16], __builtin_bswap64(length_ >> 61));
    store(&padding[size - 8], __builtin_bswap64(length_ << 3));
    absorb({padding.data(), size});
    Secret<64> digest;
    for (size_t i = 0; i < 8; ++i) {
        store(digest.data() + 8 * i, __builtin_bswap64(state_[i]));
    }
    return digest;
}

}  // namespace lanewise::sha2
