// The payload's cipher and SHAKE256, on one chunk of a file.
#ifdef LANEWISE_HAVE_OPENSSL
#include <openssl/evp.h>
#endif

#include <algorithm>

#include "base/sodium.hpp"
#include "bench/harness.hpp"
#include "crypto/aead/aead.hpp"
#include "lanewise/random.hpp"
#include "lanewise/sha3.hpp"

namespace lanewise::bench {
namespace {

constexpr size_t chunk_bytes = 65536;

struct Buffers {
    aead::Key key;
    aead::Nonce nonce{};
    Bytes plaintext = Bytes(chunk_bytes);
    Bytes sealed = Bytes(chunk_bytes + aead::tag_bytes);
    Bytes out;
};

using Shared = std::shared_ptr<Buffers>;

#ifdef LANEWISE_HAVE_OPENSSL
Implementation openssl_aead(const Shared& b, bool sealing) {
    const std::shared_ptr<EVP_CIPHER_CTX> context(EVP_CIPHER_CTX_new(), EVP_CIPHER_CTX_free);
    EVP_CipherInit_ex(context.get(), EVP_chacha20_poly1305(), nullptr, b->key.data(), nullptr,
                      sealing ? 1 : 0);
    return {"openssl", [=] {
                int size = 0;
                EVP_CipherInit_ex(context.get(), nullptr, nullptr, nullptr, b->nonce.data(), -1);
                EVP_CipherUpdate(context.get(), b->out.data(), &size,
                                 (sealing ? b->plaintext : b->sealed).data(), chunk_bytes);
                if (!sealing) {
                    EVP_CIPHER_CTX_ctrl(context.get(), EVP_CTRL_AEAD_SET_TAG, aead::tag_bytes,
                                        &b->sealed[chunk_bytes]);
                }
                require(EVP_CipherFinal_ex(context.get(), b->out.data(), &size) == 1, "openssl");
                if (sealing) {
                    EVP_CIPHER_CTX_ctrl(context.get(), EVP_CTRL_AEAD_GET_TAG, aead::tag_bytes,
                                        &b->out[chunk_bytes]);
                }
            }};
}

Implementation openssl_shake(const Shared& b) {
    const std::shared_ptr<EVP_MD_CTX> context(EVP_MD_CTX_new(), EVP_MD_CTX_free);
    return {"openssl", [=] {
                EVP_DigestInit_ex(context.get(), EVP_shake256(), nullptr);
                EVP_DigestUpdate(context.get(), b->plaintext.data(), chunk_bytes);
                EVP_DigestFinalXOF(context.get(), b->out.data(), b->out.size());
            }};
}
#endif

std::vector<Implementation> sealers(const Shared& b) {
    return {
        {std::string(our_name), [=] { aead::seal(b->out, b->key, b->nonce, b->plaintext); }},
        {"libsodium",
         [=] {
             crypto_aead_chacha20poly1305_ietf_encrypt(b->out.data(), nullptr, b->plaintext.data(),
                                                       chunk_bytes, nullptr, 0, nullptr, b->nonce.data(),
                                                       b->key.data());
         }},
#ifdef LANEWISE_HAVE_OPENSSL
        openssl_aead(b, true),
#endif
    };
}

std::vector<Implementation> openers(const Shared& b) {
    return {
        {std::string(our_name), [=] { require(aead::open(b->out, b->key, b->nonce, b->sealed), our_name); }},
        {"libsodium",
         [=] {
             require(crypto_aead_chacha20poly1305_ietf_decrypt(b->out.data(), nullptr, nullptr,
                                                               b->sealed.data(), b->sealed.size(), nullptr, 0,
                                                               b->nonce.data(), b->key.data()) == 0,
                     "libsodium");
         }},
#ifdef LANEWISE_HAVE_OPENSSL
        openssl_aead(b, false),
#endif
    };
}

std::vector<Implementation> hashers(const Shared& b) {
    return {
        {std::string(our_name), [=] { sha3::shake256(b->out, {b->plaintext}); }},
#ifdef LANEWISE_HAVE_OPENSSL
        openssl_shake(b),
#endif
    };
}

Case make_case(const std::string& name, size_t output_bytes,
               std::vector<Implementation> (*make)(const Shared&)) {
    return {name, "byte", chunk_bytes, [=] {
                const auto b = std::make_shared<Buffers>();
                system_random(b->key);
                system_random(b->plaintext);
                aead::seal(b->sealed, b->key, b->nonce, b->plaintext);
                std::vector<Implementation> all = make(b);
                Bytes first;
                for (const Implementation& implementation : all) {
                    b->out.assign(output_bytes, 0);
                    implementation.run();
                    first = first.empty() ? b->out : first;
                    require(b->out == first, "lanewise or " + implementation.name);
                }
                return all;
            }};
}

}  // namespace

void add_symmetric_cases(std::vector<Case>& cases) {
    cases.push_back(make_case("chacha20-poly1305/seal", chunk_bytes + aead::tag_bytes, sealers));
    cases.push_back(make_case("chacha20-poly1305/open", chunk_bytes, openers));
    cases.push_back(make_case("shake256/absorb", 32, hashers));
}

}  // namespace lanewise::bench
