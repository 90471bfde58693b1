#include <algorithm>

#include "base/scratch.hpp"
#include "bench/harness.hpp"
#include "bench/libmceliece.hpp"
#include "crypto/mcbits/prepared_key.hpp"
#include "lanewise/mcbits_paper.hpp"

namespace lanewise::bench {
namespace {

using mceliece::ParameterSet;
using mceliece::PreparedKey;
using mceliece::shared_secret_bytes;

/// A whole number of batches on every back end.
constexpr size_t batch_length = 512;

/// `count` exchanges, each under its own copy of one key. Both sides work on the very same buffers.
struct Exchanges {
    const ParameterSet& set;
    size_t count;
    std::optional<Libmceliece> peer = find_libmceliece(set.name);
    Bytes public_key = Bytes(set.public_key_bytes());
    Bytes secret_key = Bytes(set.secret_key_bytes());
    Bytes ciphertexts = Bytes(count * set.ciphertext_bytes());
    Bytes secrets = Bytes(count * shared_secret_bytes);
    std::vector<PreparedKey> prepared{};
    std::vector<const PreparedKey*> keys{};

    void keep(const mceliece::SharedSecret& secret) { std::ranges::copy(secret, secrets.begin()); }

    void keygen() { mceliece::generate_keys(set, public_key, secret_key); }
    void encap() { keep(mceliece::encapsulate(set, ciphertexts, public_key)); }
    void decap() { keep(mceliece::decapsulate(set, ciphertexts, secret_key)); }
    void decap_prepared() { keep(mceliece::decapsulate(ciphertexts, prepared[0])); }
    void encap_batch() { mceliece::encapsulate_batch(set, secrets, ciphertexts, public_key); }
    void decap_batch() { (void)mceliece::decapsulate_batch(secrets, ciphertexts, prepared[0]); }
    void decap_batch_keys() { (void)mceliece::decapsulate_batch(secrets, ciphertexts, keys); }

    void peer_keygen() { peer->keypair(public_key.data(), secret_key.data()); }

    void peer_encap() {
        for (size_t i = 0; i < count; ++i) {
            peer->enc(&ciphertexts[i * set.ciphertext_bytes()], &secrets[i * shared_secret_bytes],
                      public_key.data());
        }
    }

    void peer_decap() {
        for (size_t i = 0; i < count; ++i) {
            peer->dec(&secrets[i * shared_secret_bytes], &ciphertexts[i * set.ciphertext_bytes()],
                      secret_key.data());
        }
    }

    void check() {
        keygen();
        prepared.reserve(count);
        while (keys.size() < count) {
            keys.push_back(&prepared.emplace_back(set, secret_key));
        }
        count == 1 ? encap() : encap_batch();
        const Bytes sent = secrets;
        const auto check_one = [&](void (Exchanges::*decapsulate)(), std::string_view who) {
            std::ranges::fill(secrets, 0);
            (this->*decapsulate)();
            require(secrets == sent, who);
        };
        check_one(count == 1 ? &Exchanges::decap : &Exchanges::decap_batch, our_name);
        check_one(count == 1 ? &Exchanges::decap_prepared : &Exchanges::decap_batch_keys, our_name);
        if (peer) {
            check_one(&Exchanges::peer_decap, "lanewise or libmceliece");
        }
    }
};

Case make_case(const ParameterSet& set, const std::string& operation, size_t count, void (Exchanges::*ours)(),
               void (Exchanges::*theirs)()) {
    return {std::string(set.name) + '/' + operation, "op", count, [=, &set] {
                const auto exchanges = std::make_shared<Exchanges>(Exchanges{set, count});
                exchanges->check();
                std::vector<Implementation> all = {{std::string(our_name), [=] { (*exchanges.*ours)(); }}};
                if (exchanges->peer) {
                    all.push_back({"libmceliece", [=] { (*exchanges.*theirs)(); }});
                }
                return all;
            }};
}

/// What the paper times: from ciphertexts to errors, with no hashing.
class Decodings {
public:
    Decodings(const ParameterSet& set, bool one_key) : exchanges_{set, batch_length} {
        exchanges_.check();
        for (const PreparedKey* key : exchanges_.keys) {
            keys_.push_back(&(one_key ? exchanges_.keys[0] : key)->state());
        }
        run();
        require(std::ranges::count(decoded_, 0) == 0, our_name);
    }

    void run() {
        const size_t size = exchanges_.set.ciphertext_bytes();
        for (size_t i = 0; i < batch_length; i += kernels_.lanes) {
            kernels_.decode_batch(exchanges_.set.code, {errors_.data(), stride_}, &decoded_[i],
                                  {&exchanges_.ciphertexts[i * size], size}, &keys_[i], kernels_.lanes,
                                  scratch_.data());
        }
    }

private:
    Exchanges exchanges_;
    const mcbits::Kernels& kernels_ = mcbits::kernels_for(exchanges_.set);
    size_t stride_ = mcbits::word_bytes(exchanges_.set.code) + mcbits::word_slack;
    Scratch errors_{kernels_.lanes * stride_};
    Scratch scratch_{kernels_.batch_scratch_bytes(exchanges_.set.code)};
    std::vector<const mcbits::DecodingKey*> keys_;
    std::array<uint64_t, batch_length> decoded_{};
};

Case make_decoding_case(const ParameterSet& set, const std::string& operation, bool one_key) {
    return {std::string(set.name) + '/' + operation, "op", batch_length, [=, &set] {
                const auto decodings = std::make_shared<Decodings>(set, one_key);
                return std::vector<Implementation>{{std::string(our_name), [=] { decodings->run(); }}};
            }};
}

}  // namespace

void add_mceliece_cases(std::vector<Case>& cases) {
    using E = Exchanges;
    for (const ParameterSet& set : mceliece::parameter_sets()) {
        cases.push_back(make_case(set, "keygen", 1, &E::keygen, &E::peer_keygen));
        cases.push_back(make_case(set, "encap", 1, &E::encap, &E::peer_encap));
        cases.push_back(make_case(set, "decap", 1, &E::decap, &E::peer_decap));
        cases.push_back(make_case(set, "decap-prepared", 1, &E::decap_prepared, &E::peer_decap));
        cases.push_back(make_case(set, "encap-batch", batch_length, &E::encap_batch, &E::peer_encap));
        cases.push_back(make_case(set, "decap-batch", batch_length, &E::decap_batch, &E::peer_decap));
        cases.push_back(
            make_case(set, "decap-batch-keys", batch_length, &E::decap_batch_keys, &E::peer_decap));
    }
    for (const ParameterSet& set : mcbits_paper::parameter_sets()) {
        cases.push_back(make_decoding_case(set, "decode-batch", true));
        cases.push_back(make_decoding_case(set, "decode-batch-keys", false));
    }
}

}  // namespace lanewise::bench
