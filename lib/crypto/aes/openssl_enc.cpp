#include "crypto/aes/openssl_enc.hpp"

#include <algorithm>
#include <functional>

#include "base/ct.hpp"
#include "base/scratch.hpp"
#include "base/sodium.hpp"

namespace lanewise::aes::openssl_enc {

KeyAndIv derive(ByteView passphrase, ByteView salt, uint64_t iterations, size_t key_bytes) {
    require_sodium();
    crypto_auth_hmacsha256_state keyed;
    crypto_auth_hmacsha256_state state;
    constexpr uint8_t nothing = 0;
    crypto_auth_hmacsha256_init(&keyed, passphrase.empty() ? &nothing : passphrase.data(), passphrase.size());
    Secret<32> link;
    const auto next_link = [&](ByteView message) {
        state = keyed;
        crypto_auth_hmacsha256_update(&state, message.data(), message.size());
        crypto_auth_hmacsha256_final(&state, link.data());
    };

    SecretBytes bytes;
    for (uint8_t block = 1; bytes.size() < key_bytes + block_bytes; ++block) {
        Bytes first(salt.begin(), salt.end());
        first.insert(first.end(), {0, 0, 0, block});
        next_link(first);
        const auto sum = bytes.insert(bytes.end(), link.begin(), link.end());
        for (uint64_t i = 1; i < iterations; ++i) {
            next_link(link);
            std::transform(link.begin(), link.end(), sum, sum, std::bit_xor());
        }
    }
    wipe_objects(keyed, state);

    KeyAndIv result = {{bytes.data(), &bytes[key_bytes]}, {}};
    std::copy_n(&bytes[key_bytes], block_bytes, result.iv.begin());
    // It says nothing of the key. It lets one test a guess of the passphrase, as the file itself does.
    ct::declassify(result.iv.data(), block_bytes);
    return result;
}

}  // namespace lanewise::aes::openssl_enc
