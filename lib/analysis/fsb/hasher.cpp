#include <algorithm>

#include "analysis/fsb/kernels.hpp"
#include "analysis/fsb/matrix.hpp"
#include "analysis/fsb/whirlpool.hpp"
#include "base/append.hpp"
#include "base/dispatch.hpp"
#include "base/fail.hpp"
#include "lanewise/fsb.hpp"

namespace lanewise::fsb {
namespace {

static_assert(std::ranges::equal(sizes, variants, {}, {}, &Variant::size));

/// Absorbs the whole inputs, and returns the rest.
ByteView absorb(size_t variant, Bytes& state, ByteView bytes) {
    const size_t count = bytes.size() / variants[variant].input_bytes();
    dispatch<Kernels>().compress[variant](state.data(), matrix_of(variant).squares(), bytes.data(), count);
    return bytes.subspan(count * variants[variant].input_bytes());
}

}  // namespace

Hasher::Hasher(size_t size) : variant_(std::ranges::find(sizes, size) - sizes.begin()) {
    if (variant_ == sizes.size()) {
        fail(Fault::bad_input, "FSB has 48, 160, 224, 256, 384 or 512 bits, not {}", size);
    }
    state_.resize(variants[variant_].blocks);
}

Hasher& Hasher::update(ByteView input) {
    length_ += input.size();
    if (!pending_.empty()) {
        const size_t taken = std::min(input.size(), variants[variant_].input_bytes() - pending_.size());
        append(pending_, input.first(taken));
        input = input.subspan(taken);
        pending_.resize(absorb(variant_, state_, pending_).size());
    }
    append(pending_, absorb(variant_, state_, input));
    return *this;
}

Bytes Hasher::digest(uint8_t last, size_t bits) const {
    if (bits >= 8) {
        fail(Fault::bad_input, "a last part of a byte has at most 7 bits, not {}", bits);
    }
    Bytes padded = pending_;
    padded.push_back(static_cast<uint8_t>((last >> (7 - bits) | 1) << (7 - bits)));
    padded.resize(round_up(padded.size() + 8, variants[variant_].input_bytes()));
    store(&padded[padded.size() - 8], __builtin_bswap64(8 * length_ + bits));

    Bytes state = state_;
    absorb(variant_, state, padded);
    std::ranges::reverse(state);
    const std::array<uint8_t, 64> hash = whirlpool(state);
    return {hash.data(), hash.data() + sizes[variant_] / 8};
}

}  // namespace lanewise::fsb
