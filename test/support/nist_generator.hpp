#pragma once

#include <openssl/evp.h>

#include "support/testing.hpp"

namespace lanewise::test {

/// The AES-256 counter generator of NIST's known-answer files.
class NistGenerator {
public:
    explicit NistGenerator(ByteView seed) { update(seed); }

    void operator()(ByteSpan out) {
        generate(out);
        update(Bytes(state_.size()));
    }

private:
    void generate(ByteSpan out) {
        const std::unique_ptr<EVP_CIPHER_CTX, void (*)(EVP_CIPHER_CTX*)> aes(EVP_CIPHER_CTX_new(),
                                                                             EVP_CIPHER_CTX_free);
        EVP_EncryptInit_ex(aes.get(), EVP_aes_256_ecb(), nullptr, state_.data(), nullptr);
        for (size_t done = 0; done < out.size(); done += 16) {
            for (size_t i = state_.size() - 1; i >= 32 && ++state_[i] == 0; --i) {
            }
            std::array<uint8_t, 32> block{};
            int size = 0;
            EVP_EncryptUpdate(aes.get(), block.data(), &size, &state_[32], 16);
            std::copy_n(block.begin(), std::min<size_t>(16, out.size() - done), &out[done]);
        }
    }

    void update(ByteView input) {
        std::array<uint8_t, 48> next{};
        generate(next);
        std::ranges::transform(next, input, state_.begin(), std::bit_xor());
    }

    std::array<uint8_t, 48> state_{};
};

}  // namespace lanewise::test
