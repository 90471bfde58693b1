#include "lanewise/bike.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "bench/harness.hpp"
#include "lanewise/qcbits.hpp"

namespace lanewise::bench {
namespace {

constexpr size_t bike_batch = 64;

struct BikeExchanges {
    bike::ParameterSet set;
    size_t count;
    Bytes public_key = Bytes(set.public_key_bytes());
    Bytes secret_key = Bytes(set.secret_key_bytes());
    Bytes ciphertexts = Bytes(count * set.ciphertext_bytes());
    Bytes secrets = Bytes(count * bike::shared_secret_bytes);
    std::optional<bike::PreparedKey> prepared;

    void keygen() { bike::generate_keys(set, public_key, secret_key); }
    void encap() { bike::encapsulate_batch(set, secrets, ciphertexts, public_key); }
    void decap() { std::ranges::copy(bike::decapsulate(set, ciphertexts, secret_key), secrets.begin()); }
    void decap_prepared() { (void)bike::decapsulate_batch(secrets, ciphertexts, *prepared); }

    BikeExchanges(const bike::ParameterSet& level, size_t length) : set(level), count(length) {
        keygen();
        prepared.emplace(set, secret_key);
        encap();
        const Bytes sent = std::exchange(secrets, Bytes(secrets.size()));
        count == 1 ? decap() : decap_prepared();
        require(secrets == sent, our_name);
    }
};

/// The thesis times a message of 59 bytes.
struct Sealing {
    Bytes public_key = Bytes(qcbits80::public_key_bytes);
    Bytes secret_key = Bytes(qcbits80::secret_key_bytes);
    Bytes message = Bytes(59, 'm');
    Bytes sealed = Bytes(qcbits80::overhead_bytes + message.size());

    void keygen() { qcbits80::generate_keys(public_key, secret_key); }
    void seal() { qcbits80::seal(sealed, message, public_key); }
    void open() { qcbits80::open(message, sealed, secret_key); }

    Sealing() {
        keygen();
        seal();
        const Bytes sent = std::exchange(message, Bytes(message.size()));
        open();
        require(message == sent, our_name);
    }
};

}  // namespace

void add_bike_cases(std::vector<Case>& cases) {
    for (const bike::ParameterSet& set : bike::parameter_sets()) {
        const auto add = [&](const std::string& operation, size_t count, void (BikeExchanges::*run)()) {
            cases.push_back(peerless_case(std::string(set.name) + '/' + operation, count, run, set, count));
        };
        add("keygen", 1, &BikeExchanges::keygen);
        add("encap", 1, &BikeExchanges::encap);
        add("decap", 1, &BikeExchanges::decap);
        add("decap-prepared", 1, &BikeExchanges::decap_prepared);
        add("encap-batch", bike_batch, &BikeExchanges::encap);
        add("decap-batch", bike_batch, &BikeExchanges::decap_prepared);
    }
    cases.push_back(peerless_case("qcbits-80/keygen", 1, &Sealing::keygen));
    cases.push_back(peerless_case("qcbits-80/seal", 1, &Sealing::seal));
    cases.push_back(peerless_case("qcbits-80/open", 1, &Sealing::open));
}

}  // namespace lanewise::bench
