#include "crypto/sha2/sha256.hpp"

#include <algorithm>

#include "base/bits.hpp"
#include "base/dispatch.hpp"
#include "base/sodium.hpp"
#include "crypto/sha2/kernels.hpp"

namespace lanewise::sha2 {
namespace {

/// Null if the CPU has no instructions for it, or the back end does not use them.
decltype(&compress_avx2_sha) hardware_compression() {
#ifdef __x86_64__
    if (active_backend() != Backend::portable && has_sha_extensions()) {
        return compress_avx2_sha;
    }
#elif defined(__aarch64__)
    if (active_backend() == Backend::neon) {
        return compress_neon_sha;
    }
#endif
    return nullptr;
}

}  // namespace

std::array<uint8_t, 32> sha256(ByteView message) {
    std::array<uint8_t, 32> digest{};
    if (const auto compress = hardware_compression()) {
        auto state = initial_state<uint32_t>;
        compress(state.word, message.data(), message.size() / 64);

        const size_t rest = message.size() % 64;
        const size_t padded = round_up(rest + 9, 64);
        std::array<uint8_t, 128> tail{};
        *std::ranges::copy(message.last(rest), tail.begin()).out = 0x80;
        store(&tail[padded - 8], __builtin_bswap64(8 * message.size()));
        compress(state.word, tail.data(), padded / 64);
        for (size_t i = 0; i < 8; ++i) {
            store(&digest[4 * i], __builtin_bswap32(state.word[i]));
        }
        return digest;
    }
    require_sodium();
    crypto_hash_sha256(digest.data(), message.data(), message.size());
    return digest;
}

}  // namespace lanewise::sha2
