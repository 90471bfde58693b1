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
};

Case make_case(const std::string& operation, void (Exchange::*run)()) {
    return {"mlkem768/" + operation, "op", 1, [run] {
                const auto exchange = std::make_shared<Exchange>();
                exchange->encap();
                require(std::ranges::equal(exchange->secret, exchange->key.decapsulate(exchange->ciphertext)),
                        our_name);
                return std::vector<Implementation>{{std::string(our_name), [=] { (*exchange.*run)(); }}};
            }};
}

}  // namespace

void add_mlkem_cases(std::vector<Case>& cases) {
    cases.push_back(make_case("keygen", &Exchange::keygen));
    cases.push_back(make_case("encap", &Exchange::encap));
    cases.push_back(make_case("decap", &Exchange::decap));
}

}  // namespace lanewise::bench
