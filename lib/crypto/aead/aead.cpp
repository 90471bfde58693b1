// A kernel does the whole batches of a message. Its ends, and short messages, go to libsodium.
#include "crypto/aead/aead.hpp"

#include <algorithm>
#include <cassert>

#include "base/ct.hpp"
#include "base/dispatch.hpp"
#include "base/scratch.hpp"
#include "base/sodium.hpp"
#include "crypto/aead/kernels.hpp"

namespace lanewise::aead {
namespace {

using Tag = std::span<uint8_t, tag_bytes>;

void absorb_padded(Poly1305& mac, ByteView data) {
    for (; data.size() >= 16; data = data.subspan(16)) {
        mac.absorb(data.data());
    }
    if (!data.empty()) {
        std::array<uint8_t, 16> block{};
        std::ranges::copy(data, block.begin());
        mac.absorb(block.data());
    }
}

std::array<uint32_t, 16> first_state(const Key& key, uint64_t counter) {
    std::array<uint32_t, 16> state{};
    __builtin_memcpy(state.data(), "expand 32-byte k", 16);
    __builtin_memcpy(&state[4], key.data(), Key::size());
    store(&state[12], counter);
    return state;
}

/// Encrypts or decrypts `in`, and computes the tag of whichever of the two is the ciphertext.
void run_fused(Kernels::Pass pass, size_t batch_bytes, ByteSpan out, Tag tag, ByteView ciphertext,
               const Key& key, const Nonce& nonce, ByteView in) {
    Secret<32> mac_key;
    crypto_stream_chacha20_ietf(mac_key.data(), mac_key.span().size(), nonce.data(), key.data());
    Poly1305 mac(mac_key.data());
    std::array<uint32_t, 16> state = first_state(key, 1);
    store(&state[13], nonce);

    const size_t bulk = in.size() & (0 - batch_bytes);
    pass(mac, out.data(), in.data(), bulk, state.data());
    if (bulk < in.size()) {
        crypto_stream_chacha20_ietf_xor_ic(&out[bulk], &in[bulk], in.size() - bulk, nonce.data(),
                                           static_cast<uint32_t>(1 + bulk / 64), key.data());
        absorb_padded(mac, ciphertext.subspan(bulk));
    }
    const std::array<uint64_t, 2> lengths = {0, in.size()};
    mac.absorb(reinterpret_cast<const uint8_t*>(lengths.data()));
    mac.finish(tag.data(), mac_key.data() + 16);
    wipe_objects(mac, state);
}

/// libsodium's own `open` branches on the verdict before we can declassify it, so we join its two halves.
void run_sodium(ByteSpan out, Tag tag, ByteView ciphertext, const Key& key, const Nonce& nonce, ByteView in) {
    Secret<32> mac_key;
    crypto_stream_chacha20_ietf(mac_key.data(), mac_key.span().size(), nonce.data(), key.data());
    crypto_onetimeauth_poly1305_state mac;
    crypto_onetimeauth_poly1305_init(&mac, mac_key.data());
    if (!in.empty()) {
        crypto_stream_chacha20_ietf_xor_ic(out.data(), in.data(), in.size(), nonce.data(), 1, key.data());
        crypto_onetimeauth_poly1305_update(&mac, ciphertext.data(), ciphertext.size());
    }
    std::array<uint8_t, 32> trailer{};
    const size_t padding = round_up(in.size(), 16) - in.size();
    store<uint64_t>(&trailer[padding + 8], in.size());
    crypto_onetimeauth_poly1305_update(&mac, trailer.data(), padding + 16);
    crypto_onetimeauth_poly1305_final(&mac, tag.data());
    wipe_objects(mac);
}

void run(Kernels::Pass Kernels::*direction, ByteSpan out, Tag tag, ByteView ciphertext, const Key& key,
         const Nonce& nonce, ByteView in) {
    require_sodium();
    const auto& kernels = dispatch<Kernels>();
    if (kernels.*direction != nullptr && in.size() >= kernels.batch_bytes) {
        run_fused(kernels.*direction, kernels.batch_bytes, out, tag, ciphertext, key, nonce, in);
    } else {
        run_sodium(out, tag, ciphertext, key, nonce, in);
    }
}

}  // namespace

constinit const Kernels Kernels::portable = {Backend::portable, 0, nullptr, nullptr, nullptr};

void seal(ByteSpan out, const Key& key, const Nonce& nonce, ByteView plaintext) {
    assert(out.size() == plaintext.size() + tag_bytes);
    const ByteSpan ciphertext = out.first(plaintext.size());
    run(&Kernels::seal, ciphertext, out.last<tag_bytes>(), ciphertext, key, nonce, plaintext);
    ct::declassify(out.data(), out.size());  // It is sent in the clear.
}

bool open(ByteSpan out, const Key& key, const Nonce& nonce, ByteView sealed) {
    assert(sealed.size() == out.size() + tag_bytes);
    const ByteView ciphertext = sealed.first(out.size());
    Secret<tag_bytes> tag;
    run(&Kernels::open, out, tag.span(), ciphertext, key, nonce, ciphertext);
    // The verdict shows in what the caller does next.
    const bool valid = ct::declassified(ct::equal_mask(tag.data(), &sealed[out.size()], tag_bytes)) != 0;
    if (!valid) {
        wipe(out.data(), out.size());
    }
    return valid;
}

void keystream(ByteSpan out, const Key& key, uint64_t first_block) {
    const auto& kernels = dispatch<Kernels>();
    const size_t before_wrap = 64 * (pow2(32) - first_block % pow2(32));
    const size_t bulk = std::min(out.size(), before_wrap) & (0 - kernels.batch_bytes);
    if (bulk != 0) {
        std::array<uint32_t, 16> state = first_state(key, first_block);
        kernels.stream(out.data(), bulk, state.data());
        wipe_objects(state);
    }
    if (const ByteSpan rest = out.subspan(bulk); !rest.empty()) {
        require_sodium();
        std::ranges::fill(rest, 0);
        crypto_stream_chacha20_xor_ic(rest.data(), rest.data(), rest.size(), Nonce().data(),
                                      first_block + bulk / 64, key.data());
    }
}

Backend backend() {
    return dispatch<Kernels>().backend;
}

}  // namespace lanewise::aead
