// Shared secrets by Classic McEliece: one, and then a thousand at a time.
#include <lanewise/mceliece.hpp>

int main() {
    namespace kem = lanewise::mceliece;
    const kem::ParameterSet& set = kem::parameter_set("mceliece6688128f");
    lanewise::Bytes public_key(set.public_key_bytes());
    lanewise::SecretBytes secret_key(set.secret_key_bytes());
    lanewise::Bytes ciphertext(set.ciphertext_bytes());

    kem::generate_keys(set, public_key, secret_key);
    const kem::SharedSecret sent = kem::encapsulate(set, ciphertext, public_key);
    const kem::SharedSecret received = kem::decapsulate(set, ciphertext, secret_key);

    // A server prepares its key once, and takes many ciphertexts at a time.
    const kem::PreparedKey key(set, secret_key);
    lanewise::Bytes ciphertexts(1000 * set.ciphertext_bytes());
    lanewise::SecretBytes all_sent(1000 * kem::shared_secret_bytes);
    lanewise::SecretBytes all_received(all_sent.size());
    kem::encapsulate_batch(set, all_sent, ciphertexts, public_key);
    const std::vector<std::size_t> malformed = kem::decapsulate_batch(all_received, ciphertexts, key);

    const bool agree = std::equal(sent.begin(), sent.end(), received.begin()) && all_sent == all_received;
    return agree && malformed.empty() ? 0 : 1;
}
