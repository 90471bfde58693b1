#include <openssl/evp.h>

#include "base/dispatch.hpp"
#include "base/sodium.hpp"
#include "crypto/aead/aead.hpp"
#include "crypto/aead/kernels.hpp"
#include "crypto/sha2/sha256.hpp"
#include "crypto/sha3/kernels.hpp"
#include "lanewise/sha3.hpp"
#include "support/testing.hpp"

namespace lanewise::test::symmetric_test {
namespace {

Bytes openssl_hash(const EVP_MD* kind, ByteView message, size_t size) {
    const std::unique_ptr<EVP_MD_CTX, void (*)(EVP_MD_CTX*)> context(EVP_MD_CTX_new(), EVP_MD_CTX_free);
    Bytes digest(size);
    EVP_DigestInit_ex(context.get(), kind, nullptr);
    EVP_DigestUpdate(context.get(), message.data(), message.size());
    const bool extendable = (EVP_MD_flags(kind) & EVP_MD_FLAG_XOF) != 0;
    REQUIRE((extendable ? EVP_DigestFinalXOF(context.get(), digest.data(), size)
                        : EVP_DigestFinal_ex(context.get(), digest.data(), nullptr)) == 1);
    return digest;
}

/// Absorbs and squeezes in two pieces each, cut at random.
Bytes hash_in_pieces(sha3::Sponge&& sponge, ByteView message, size_t size, Rng& rng) {
    Bytes digest(size);
    const size_t in = rng.below(message.size() + 1);
    const size_t out = rng.below(size + 1);
    sponge.absorb(message.first(in)).absorb(message.subspan(in));
    sponge.squeeze(ByteSpan(digest).first(out)).squeeze(ByteSpan(digest).subspan(out));
    return digest;
}

void check_aead(size_t size, Rng& rng) {
    INFO(size << " bytes");
    aead::Key key;
    aead::Nonce nonce{};
    rng.source()(key);
    rng.source()(nonce);
    const Bytes buffer = rng.bytes(size + 1 + rng.below(63));
    const ByteView plaintext = ByteView(buffer).last(size);
    Bytes wanted(size + aead::tag_bytes);
    crypto_aead_chacha20poly1305_ietf_encrypt(wanted.data(), nullptr, plaintext.data(), size, nullptr, 0,
                                              nullptr, nonce.data(), key.data());
    on_each_backend([&] {
        Bytes sealed(wanted.size());
        aead::seal(sealed, key, nonce, plaintext);
        REQUIRE(sealed == wanted);
        Bytes opened(size);
        REQUIRE(aead::open(opened, key, nonce, sealed));
        REQUIRE(opened == copy_of(plaintext));
        sealed[rng.below(sealed.size())] ^= static_cast<uint8_t>(1 << rng.below(8));
        REQUIRE(!aead::open(opened, key, nonce, sealed));
        REQUIRE(opened == Bytes(size));
    });
}

}  // namespace

TEST_CASE("SHA-3 and SHAKE agree with OpenSSL", "[symmetric][smoke]") {
    using sha3::Sponge;
    Rng rng(1);
    on_each_backend([&] {
        for (size_t size = 0; size <= 340; ++size) {
            const Bytes m = rng.bytes(size);
            REQUIRE(hash_in_pieces(Sponge::sha3_256(), m, 32, rng) == openssl_hash(EVP_sha3_256(), m, 32));
            REQUIRE(hash_in_pieces(Sponge::sha3_512(), m, 64, rng) == openssl_hash(EVP_sha3_512(), m, 64));
            REQUIRE(hash_in_pieces(Sponge::shake128(), m, size + 1, rng) ==
                    openssl_hash(EVP_shake128(), m, size + 1));
            REQUIRE(hash_in_pieces(Sponge::shake256(), m, size + 1, rng) ==
                    openssl_hash(EVP_shake256(), m, size + 1));
        }
    });
    CHECK(mentions(error_of([] { Sponge::shake128().squeeze({}).absorb({}); }), "cannot absorb"));
}

TEST_CASE("Two sponges that absorb together agree with OpenSSL", "[symmetric][smoke]") {
    using sha3::Sponge;
    Rng rng(6);
    on_each_backend([&] {
        for (size_t trial = 0; trial < 100; ++trial) {
            const Bytes for_a = rng.bytes(rng.below(700));
            const Bytes for_b = rng.bytes(rng.below(700));
            const size_t early = rng.below(for_a.size() + 1);
            auto a = Sponge::sha3_384();
            auto b = Sponge::shake128();
            Sponge::absorb_both(a.absorb(ByteView(for_a).first(early)), ByteView(for_a).subspan(early), b,
                                for_b);
            Bytes digest(48);
            a.squeeze(digest);
            REQUIRE(digest == openssl_hash(EVP_sha3_384(), for_a, 48));
            b.squeeze(digest);
            REQUIRE(digest == openssl_hash(EVP_shake128(), for_b, 48));
        }
    });
    auto one = Sponge::shake128();
    CHECK(mentions(error_of([&] { Sponge::absorb_both(one, {}, one, {}); }), "two inputs at once"));
}

TEST_CASE("Keccak on many messages at once agrees with OpenSSL", "[symmetric][smoke]") {
    Rng rng(5);
    const auto check = [&](sha3::HashMany sha3::Kernels::*hash, const EVP_MD* peer, size_t size,
                           size_t length) {
        const size_t count = 1 + rng.below(20);
        const Bytes messages = rng.bytes(count * size + 1);
        Bytes wanted;
        for (size_t i = 0; i < count; ++i) {
            std::ranges::copy(openssl_hash(peer, ByteView(messages).subspan(i * size, size), length),
                              std::back_inserter(wanted));
        }
        on_each_backend([&] {
            Bytes digests(length * count);
            (dispatch<sha3::Kernels>().*hash)({digests.data(), length}, length, {messages.data(), size}, size,
                                              count);
            REQUIRE(digests == wanted);
        });
    };
    for (const size_t size : {0U, 1U, 103U, 104U, 134U, 135U, 136U, 137U, 271U, 272U, 1045U}) {
        check(&sha3::Kernels::shake256_many, EVP_shake256(), size, 32);
        check(&sha3::Kernels::shake256_many, EVP_shake256(), 32, 1 + size);
        check(&sha3::Kernels::sha3_384_many, EVP_sha3_384(), size, 48);
    }
}

TEST_CASE("SHA-256 agrees with OpenSSL", "[symmetric][smoke]") {
    Rng rng(4);
    on_each_backend([&] {
        for (size_t size = 0; size <= 260; ++size) {
            const Bytes message = rng.bytes(size);
            REQUIRE(copy_of(sha2::sha256(message)) == openssl_hash(EVP_sha256(), message, 32));
        }
    });
}

TEST_CASE("ChaCha20-Poly1305 agrees with libsodium around every boundary", "[symmetric][smoke]") {
    require_sodium();
    Rng rng(2);
    for (const size_t base : {17U, 512U, 1024U, 1536U, 2048U, 3072U, 4096U, 65536U}) {
        for (size_t size = base - 17; size <= base + 17; ++size) {
            check_aead(size, rng);
        }
    }
    for (size_t i = 0; i < 50; ++i) {
        check_aead(rng.below(20000), rng);
    }
}

TEST_CASE("Poly1305 agrees with libsodium where its limbs are largest", "[symmetric]") {
    Rng rng(3);
    const auto extreme = [&](size_t size, size_t trial) {
        Bytes bytes(size, 0xff);
        for (size_t i = 0; i < trial % 8 * size / 8; ++i) {
            bytes[rng.below(size)] = trial % 16 < 8 ? 0 : static_cast<uint8_t>(rng());
        }
        return bytes;
    };
    for (size_t trial = 0; trial < 256; ++trial) {
        const Bytes message = extreme(8192, trial);
        Bytes key = extreme(32, trial / 16);
        if (trial % 5 == 4) {
            std::fill_n(key.begin(), 16, 0);
            key[0] = 1;
        }
        std::array<uint8_t, 16> wanted{};
        crypto_onetimeauth_poly1305(wanted.data(), message.data(), message.size(), key.data());
        on_each_backend([&] {
            aead::Poly1305 mac(key.data());
            if (const auto pass = dispatch<aead::Kernels>().open; pass != nullptr) {
                pass(mac, Bytes(message.size()).data(), message.data(), message.size(),
                     std::array<uint32_t, 16>{}.data());
            } else {
                for (size_t i = 0; i < message.size(); i += 16) {
                    mac.absorb(&message[i]);
                }
            }
            std::array<uint8_t, 16> tag{};
            mac.finish(tag.data(), &key[16]);
            REQUIRE(tag == wanted);
        });
    }
}

TEST_CASE("Poly1305 reduces an accumulator between p and 2^130", "[symmetric]") {
    // With r = 1, two blocks of 2^128 - 1 - k and their high bits add up to 2^130 - 2 - k.
    Bytes key(32);
    key[0] = 1;
    for (uint8_t k = 0; k < 8; ++k) {
        Bytes message(32, 0xff);
        message[0] -= k;
        std::array<uint8_t, 16> wanted{};
        crypto_onetimeauth_poly1305(wanted.data(), message.data(), message.size(), key.data());
        aead::Poly1305 mac(key.data());
        mac.absorb(message.data());
        mac.absorb(&message[16]);
        std::array<uint8_t, 16> tag{};
        mac.finish(tag.data(), &key[16]);
        CHECK(tag == wanted);
    }
}

}  // namespace lanewise::test::symmetric_test
