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

constexpr auto permute_one = arith::keccak_permute<arith::PlainKeccakLane<arith::PortableLanes>>;

void permute_in_turn(uint64_t* first, uint64_t* second) {
    permute_one(first);
    permute_one(second);
}

}  // namespace

constinit const Kernels Kernels::portable = make_kernels<arith::PortableLanes>(permute_one, permute_in_turn);

Sponge::Sponge(size_t rate, uint8_t suffix) : kernels_(&dispatch<Kernels>()), rate_(rate), suffix_(suffix) {}

Sponge Sponge::keccak(size_t digest_bits) {
    if (digest_bits != 224 && digest_bits != 256 && digest_bits != 384 && digest_bits != 512) {
        fail(Fault::bad_input, "Keccak has no digest of {} bits", digest_bits);
    }
    return {200 - digest_bits / 4, 0x01};
}

Sponge::~Sponge() {
    wipe(state_.data(), sizeof state_);
}

size_t Sponge::room() const {
    if (squeezing_) {
        fail(Fault::bad_input, "a sponge cannot absorb once it has been squeezed");
    }
    return rate_ - position_;
}

void Sponge::take(ByteView& input) {
    uint8_t* const block = reinterpret_cast<uint8_t*>(state_.data()) + position_;
    const uint8_t* const from = input.data();
    const size_t size = std::min(input.size(), room());
    size_t i = 0;
    for (; i + 8 <= size; i += 8) {
        store(block + i, load<uint64_t>(block + i) ^ load<uint64_t>(from + i));
    }
    for (; i < size; ++i) {
        block[i] ^= from[i];
    }
    input = input.subspan(size);
    position_ += size;
}

Sponge& Sponge::absorb(ByteView input) {
    for (take(input); position_ == rate_; take(input)) {
        kernels_->permute(state_.data());
        position_ = 0;
    }
    return *this;
}

void Sponge::absorb_both(Sponge& a, ByteView for_a, Sponge& b, ByteView for_b) {
    if (&a == &b) {
        fail(Fault::bad_input, "one sponge cannot absorb two inputs at once");
    }
    while (for_a.size() >= a.room() && for_b.size() >= b.room()) {
        a.take(for_a);
        b.take(for_b);
        a.kernels_->permute_two(a.state_.data(), b.state_.data());
        a.position_ = b.position_ = 0;
    }
    a.absorb(for_a);
    b.absorb(for_b);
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
            kernels_->permute(state_.data());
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
