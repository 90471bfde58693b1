#include <algorithm>

#include "base/dispatch.hpp"
#include "base/fail.hpp"
#include "crypto/sha3/make_kernels.hpp"
#include "lanewise/sha3.hpp"

namespace lanewise::sha3 {
namespace {

void hash(Sponge&& sponge, ByteSpan out, std::initializer_list<ByteView> parts) {
    for (const ByteView part : parts) {
        sponge.absorb(part);
    }
    sponge.squeeze(out);
}

}  // namespace

constinit const Kernels Kernels::portable = make_kernels<arith::PortableLanes>();

Sponge::Sponge(size_t rate, uint8_t suffix)
    : permute_(dispatch<Kernels>().permute), rate_(rate), suffix_(suffix) {}

Sponge::~Sponge() {
    wipe(state_.data(), sizeof state_);
}

Sponge& Sponge::absorb(ByteView input) {
    if (squeezing_) {
        fail(Fault::bad_input, "a sponge cannot absorb once it has been squeezed");
    }
    while (!input.empty()) {
        uint8_t* const block = reinterpret_cast<uint8_t*>(state_.data()) + position_;
        const size_t size = std::min(input.size(), rate_ - position_);
        size_t i = 0;
        for (; i + 8 <= size; i += 8) {
            store(block + i, load<uint64_t>(block + i) ^ load<uint64_t>(&input[i]));
        }
        for (; i < size; ++i) {
            block[i] ^= input[i];
        }
        input = input.subspan(size);
        position_ += size;
        if (position_ == rate_) {
            permute_(state_.data());
            position_ = 0;
        }
    }
    return *this;
}

Sponge& Sponge::squeeze(ByteSpan output) {
    auto* const block = reinterpret_cast<uint8_t*>(state_.data());
    if (!squeezing_) {
        block[position_] ^= suffix_;
        block[rate_ - 1] ^= 0x80;
        position_ = rate_;
        squeezing_ = true;
    }
    while (!output.empty()) {
        if (position_ == rate_) {
            permute_(state_.data());
            position_ = 0;
        }
        const size_t size = std::min(output.size(), rate_ - position_);
        std::copy_n(block + position_, size, output.begin());
        output = output.subspan(size);
        position_ += size;
    }
    return *this;
}

void sha3_256(std::span<uint8_t, 32> out, std::initializer_list<ByteView> parts) {
    hash(Sponge::sha3_256(), out, parts);
}

void sha3_512(std::span<uint8_t, 64> out, std::initializer_list<ByteView> parts) {
    hash(Sponge::sha3_512(), out, parts);
}

void shake256(ByteSpan out, std::initializer_list<ByteView> parts) {
    hash(Sponge::shake256(), out, parts);
}

}  // namespace lanewise::sha3
