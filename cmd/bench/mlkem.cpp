#include "lanewise/mlkem.hpp"

#include <algorithm>

#include "bench/harness.hpp"

namespace lanewise::bench {
namespace {

struct Exchange {
    Secret<mlkem768::seed_bytes> seed;
    mlkem768::SecretKey key{seed.span()};
    std::array<std::uint8_t, mlkem768::ciphertext_bytes> ciphertext{};
    mlkem768::SharedSecret secret;

    void keygen() {
        system_random(seed);
        key = mlkem768::SecretKey(seed.span());
    }
    void encap() { secret = mlkem768::encapsulate(ciphertext, key.public_key()); }
    void decap() { secret = key.decapsulate(ciphertext); }

    Exchange() {
        encap();
        require(std::ranges::equal(secret, key.decapsulate(ciphertext)), our_name);
    }
};

}  // namespace

void add_mlkem_cases(std::vector<Case>& cases) {
    cases.push_back(peerless_case("mlkem768/keygen", 1, &Exchange::keygen));
    cases.push_back(peerless_case("mlkem768/encap", 1, &Exchange::encap));
    cases.push_back(peerless_case("mlkem768/decap", 1, &Exchange::decap));
}

}  // namespace lanewise::bench
