#include "crypto/auth256/hasher.hpp"

#include <algorithm>
#include <bit>

#include "base/bits.hpp"

namespace lanewise::auth256 {
namespace {

alignas(64) constexpr std::array<uint8_t, unit_bytes> no_key{};

/// ORs bits into place. Both strings have 8 bytes to spare.
void copy_bits(uint8_t* to, size_t to_bit, const uint8_t* from, size_t from_bit, size_t count) {
    for (size_t done = 0; done < count; done += 56) {
        const uint64_t bits = load<uint64_t>(from + (from_bit + done) / 8) >> from_bit % 8 &
                              (pow2(lesser(count - done, 56)) - 1);
        uint8_t* const place = to + (to_bit + done) / 8;
        store(place, load<uint64_t>(place) | bits << to_bit % 8);
    }
}

}  // namespace

Hasher::Hasher()
    : kernels_(dispatch<Kernels>()), memory_(kernels_.sum_bytes + kernels_.work_bytes + unit_bytes) {
    std::fill_n(sums(), kernels_.sum_bytes, 0);
}

void Hasher::add(ByteView message, const uint8_t* key) {
    kernels_.add(sums(), work(), message.data(), key, message.size() / unit_bytes);
}

size_t Hasher::block_bytes(size_t layout) {
    size_t products = layout;
    while (products + layout <= 256) {
        products += layout;
    }
    return 64 * products;
}

/// Lanes that are left over hold zeros, which add nothing.
void Hasher::add(ByteView message, const uint8_t* key, size_t layout) {
    if (layout == 256) {
        add(message, key);
        return;
    }
    const Scratch sum(std::max(message.size(), unit_bytes) + 8);
    uint8_t* const end = std::transform(message.begin(), message.end(), key, sum.data(), std::bit_xor());
    std::fill(end, std::to_address(sum.span().end()), 0);
    const Scratch unit(unit_bytes + 8);
    if (layout < 256 && std::has_single_bit(layout)) {
        kernels_.slice(unit.data(), sum.data(), layout);
        add(unit.span().first(unit_bytes), no_key.data());
        return;
    }
    for (size_t first = 0; first < layout; first += 256) {
        std::ranges::fill(unit.span(), 0);
        for (size_t lane = 0; 64 * lane < message.size(); lane += layout) {
            for (size_t plane = 0; plane < 512; ++plane) {
                copy_bits(unit.data(), 256 * plane + lane, sum.data(), 512 * lane + plane * layout + first,
                          lesser(layout - first, 256));
            }
        }
        add(unit.span().first(unit_bytes), no_key.data());
    }
}

Digest Hasher::take() {
    Digest digest;
    kernels_.finish(digest.data(), sums());
    return digest;
}

}  // namespace lanewise::auth256
