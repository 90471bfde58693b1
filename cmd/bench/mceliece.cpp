#include "lanewise/mceliece.hpp"

#include <algorithm>

#include "bench/harness.hpp"
#include "bench/libmceliece.hpp"

namespace lanewise::bench {
namespace {

using mceliece::ParameterSet;

/// Both sides work on the very same buffers.
struct Exchange {
    const ParameterSet& set;
    std::optional<Libmceliece> peer = find_libmceliece(set.name);
    Bytes public_key = Bytes(set.public_key_bytes());
    Bytes secret_key = Bytes(set.secret_key_bytes());
    Bytes ciphertext = Bytes(set.ciphertext_bytes());
    mceliece::SharedSecret secret{};

    void keygen() { mceliece::generate_keys(set, public_key, secret_key); }
    void encap() { secret = mceliece::encapsulate(set, ciphertext, public_key); }
    void decap() { secret = mceliece::decapsulate(set, ciphertext, secret_key); }

    void peer_keygen(const Libmceliece& other) { other.keypair(public_key.data(), secret_key.data()); }
    void peer_encap(const Libmceliece& other) {
        other.enc(ciphertext.data(), secret.data(), public_key.data());
    }
    void peer_decap(const Libmceliece& other) {
        other.dec(secret.data(), ciphertext.data(), secret_key.data());
    }

    void check() {
        keygen();
        encap();
        const mceliece::SharedSecret sent = std::move(secret);
        decap();
        require(std::ranges::equal(secret, sent), our_name);
        if (peer) {
            secret = {};
            peer_decap(*peer);
            require(std::ranges::equal(secret, sent), "lanewise or libmceliece");
        }
    }
};

Case make_case(const ParameterSet& set, const std::string& operation, void (Exchange::*ours)(),
               void (Exchange::*theirs)(const Libmceliece&)) {
    return {std::string(set.name) + '/' + operation, "op", 1, [=, &set] {
                const auto exchange = std::make_shared<Exchange>(Exchange{set});
                exchange->check();
                std::vector<Implementation> all = {{std::string(our_name), [=] { (*exchange.*ours)(); }}};
                if (const std::optional<Libmceliece> peer = exchange->peer) {
                    all.push_back({"libmceliece", [=, other = *peer] { (*exchange.*theirs)(other); }});
                }
                return all;
            }};
}

}  // namespace

void add_mceliece_cases(std::vector<Case>& cases) {
    for (const ParameterSet& set : mceliece::parameter_sets()) {
        cases.push_back(make_case(set, "keygen", &Exchange::keygen, &Exchange::peer_keygen));
        cases.push_back(make_case(set, "encap", &Exchange::encap, &Exchange::peer_encap));
        cases.push_back(make_case(set, "decap", &Exchange::decap, &Exchange::peer_decap));
    }
}

}  // namespace lanewise::bench
