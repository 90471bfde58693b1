// AES-CTR and AES-GCM on whole packets. The key is expanded beforehand; setting the IV and the tag count.
#ifdef LANEWISE_HAVE_BEARSSL
#include <bearssl.h>
#endif
#ifdef LANEWISE_HAVE_OPENSSL
#include <openssl/evp.h>
#endif

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "base/scratch.hpp"
#include "bench/harness.hpp"
#include "lanewise/aes.hpp"
#include "lanewise/random.hpp"

namespace lanewise::bench {
namespace {

constexpr size_t long_bytes = 16384;

struct AesSetting {
    size_t key_bytes;
    bool gcm;
    aes::Implementation implementation;
    std::vector<size_t> packets;
};

struct Packets {
    Bytes key;
    std::array<uint8_t, 16> iv{};  ///< As a counter it begins at 0, which suits every peer.
    Scratch in{long_bytes};
    Scratch out{long_bytes + 16};
};

using SharedPackets = std::shared_ptr<Packets>;
using Packet = std::function<void(size_t size)>;

Packet ours(const AesSetting& s, const SharedPackets& b) {
    if (s.gcm) {
        return [b, gcm = aes::Gcm(b->key, s.implementation)](size_t size) {
            gcm.seal(b->out.span().first(size + 16), std::span(b->iv).first(12), {},
                     b->in.span().first(size));
        };
    }
    return [b, ctr = aes::Ctr(b->key, s.implementation)](size_t size) {
        ctr.apply(b->out.span().first(size), b->iv, b->in.span().first(size));
    };
}

#ifdef LANEWISE_HAVE_OPENSSL
Packet openssl(const AesSetting& s, const SharedPackets& b) {
    const std::shared_ptr<EVP_CIPHER_CTX> context(EVP_CIPHER_CTX_new(), EVP_CIPHER_CTX_free);
    const std::string name = fmt::format("aes-{}-{}", 8 * s.key_bytes, s.gcm ? "gcm" : "ctr");
    EVP_EncryptInit_ex(context.get(), EVP_get_cipherbyname(name.c_str()), nullptr, b->key.data(), nullptr);
    return [b, context, gcm = s.gcm](size_t size) {
        int written = 0;
        EVP_EncryptInit_ex(context.get(), nullptr, nullptr, nullptr, b->iv.data());
        EVP_EncryptUpdate(context.get(), b->out.data(), &written, b->in.data(), static_cast<int>(size));
        if (gcm) {
            EVP_EncryptFinal_ex(context.get(), b->out.data(), &written);
            EVP_CIPHER_CTX_ctrl(context.get(), EVP_CTRL_AEAD_GET_TAG, 16, b->out.data() + size);
        }
    };
}
#endif

#ifdef LANEWISE_HAVE_BEARSSL
/// It works in place, and the copy that this needs is under a hundredth of its time.
Packet bearssl(const AesSetting& s, const SharedPackets& b, const br_block_ctr_class& cipher) {
    const auto keys = std::make_shared<br_aes_gen_ctr_keys>();
    const auto gcm = std::make_shared<br_gcm_context>();
    cipher.init(&keys->vtable, b->key.data(), b->key.size());
    br_gcm_init(gcm.get(), &keys->vtable, br_ghash_ctmul64);
    return [b, keys, gcm, sealing = s.gcm](size_t size) {
        std::copy_n(b->in.data(), size, b->out.data());
        if (!sealing) {
            keys->vtable->run(&keys->vtable, b->iv.data(), 0, b->out.data(), size);
            return;
        }
        br_gcm_reset(gcm.get(), b->iv.data(), 12);
        br_gcm_flip(gcm.get());
        br_gcm_run(gcm.get(), 1, b->out.data(), size);
        br_gcm_get_tag(gcm.get(), b->out.data() + size);
    };
}
#endif

std::vector<Implementation> prepare(const AesSetting& s) {
    const auto b = std::make_shared<Packets>();
    b->key.resize(s.key_bytes);
    system_random(b->key);
    system_random(std::span(b->iv).first(12));
    system_random(b->in.span());
    std::vector<Implementation> all;
    Bytes expected;
    const auto add = [&](std::string_view name, const Packet& packet) {
        all.push_back({std::string(name),
                       [packet, sizes = s.packets] { std::ranges::for_each(sizes, std::cref(packet)); }});
        std::ranges::fill(b->out.span(), 0);
        all.back().run();
        if (expected.empty()) {
            expected.assign(b->out.span().begin(), b->out.span().end());
        }
        require(std::ranges::equal(expected, b->out.span()), fmt::format("lanewise or {}", name));
    };
    add(our_name, ours(s, b));
#ifdef LANEWISE_HAVE_OPENSSL
    add("openssl", openssl(s, b));
#endif
#ifdef LANEWISE_HAVE_BEARSSL
    if (s.implementation == aes::Implementation::table && !s.gcm) {
        add("bearssl-big", bearssl(s, b, br_aes_big_ctr_vtable));
    } else if (s.implementation == aes::Implementation::bitsliced) {
        add("bearssl-ct64", bearssl(s, b, br_aes_ct64_ctr_vtable));
    }
#endif
    return all;
}

}  // namespace

void add_aes_cases(std::vector<Case>& cases) {
    // Each run has a dozen short packets, so that reading the clock does not count.
    const auto dozen = [](size_t size) { return std::vector<size_t>(12, size); };
    const std::vector<std::pair<std::string, std::vector<size_t>>> loads = {
        {"", {long_bytes}},     {"-40", dozen(40)},
        {"-576", dozen(576)},   {"-1500", dozen(1500)},
        {"-4096", dozen(4096)}, {"-imix", {40, 576, 40, 40, 576, 40, 1500, 40, 576, 40, 40, 576}}};
    for (const size_t key_bytes : {16, 32}) {
        for (const bool gcm : {false, true}) {
            for (const aes::Implementation implementation : aes::available_implementations()) {
                for (const auto& [suffix, packets] :
                     std::span(loads).first(key_bytes == 16 ? loads.size() : 1)) {
                    cases.push_back(
                        {fmt::format("aes{}-{}/{}{}", 8 * key_bytes, gcm ? "gcm" : "ctr",
                                     to_string(implementation), suffix),
                         "byte", std::reduce(packets.begin(), packets.end()),
                         [s = AesSetting{key_bytes, gcm, implementation, packets}] { return prepare(s); }});
                }
            }
        }
    }
}

}  // namespace lanewise::bench
