#include "lanewise/cfs.hpp"

#include "base/bits.hpp"
#include "bench/harness.hpp"

namespace lanewise::bench {
namespace {

/// The paper's length.
constexpr size_t cfs_message_bytes = 59;

/// So many verifications make one run, which hides the cost of reading the clock.
constexpr size_t signature_count = 16;

/// Signing time has a long tail, so its mean needs many messages. With these it is good to about 4%.
constexpr size_t least_messages = 200;

struct Keys {
    const cfs::ParameterSet& set;
    Bytes public_key = Bytes(set.public_key_bytes());
    Bytes secret_key = Bytes(set.secret_key_bytes());

    void generate() { cfs::generate_keys(set, public_key, secret_key); }
};

Bytes message(uint64_t number) {
    Bytes bytes(cfs_message_bytes);
    store(bytes.data(), number);
    return bytes;
}

std::vector<Implementation> prepare_keygen(const cfs::ParameterSet& set) {
    const auto keys = std::make_shared<Keys>(Keys{set});
    return {{std::string(our_name), [=] { keys->generate(); }}};
}

std::vector<Implementation> prepare_signing(const cfs::ParameterSet& set) {
    Keys keys{set};
    keys.generate();
    const auto signer = std::make_shared<cfs::Signer>(set, keys.secret_key);
    const cfs::Digest first(message(0));
    require(cfs::verify(set, first, signer->sign(first), keys.public_key), our_name);
    return {{std::string(our_name), [signer, number = uint64_t{0}]() mutable {
                 (void)signer->sign(cfs::Digest(message(++number)));
             }}};
}

std::vector<Implementation> prepare_verifying(const cfs::ParameterSet& set) {
    Keys keys{set};
    keys.generate();
    const cfs::Signer signer(set, keys.secret_key);
    std::vector<std::pair<Bytes, Bytes>> signed_messages;
    signed_messages.reserve(signature_count);
    for (size_t i = 0; i < signature_count; ++i) {
        signed_messages.emplace_back(message(i), signer.sign(cfs::Digest(message(i))));
    }
    const auto verifier = std::make_shared<cfs::Verifier>(set, keys.public_key);
    return {{std::string(our_name), [=] {
                 for (const auto& [text, signature] : signed_messages) {
                     require(verifier->verify(cfs::Digest(text), signature), our_name);
                 }
             }}};
}

}  // namespace

void add_cfs_cases(std::vector<Case>& cases) {
    for (const cfs::ParameterSet& set : cfs::parameter_sets()) {
        const std::string name(set.name);
        cases.push_back({name + "/keygen", "op", 1, [&set] { return prepare_keygen(set); }});
        cases.push_back({name + "/sign", "op", 1, [&set] { return prepare_signing(set); }, least_messages});
        cases.push_back({name + "/verify", "op", signature_count, [&set] { return prepare_verifying(set); }});
    }
}

}  // namespace lanewise::bench
