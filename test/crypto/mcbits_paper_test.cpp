#include "lanewise/mcbits_paper.hpp"

#include <fmt/core.h>
#include <openssl/sha.h>
#include <sodium.h>

#include "support/reference.hpp"
#include "support/testing.hpp"

namespace lanewise::test::mcbits_paper_test {
namespace {

namespace paper = mcbits_paper;

Bytes seal(const paper::ParameterSet& set, ByteView message, ByteView public_key, Rng& rng) {
    Bytes sealed(paper::overhead_bytes(set) + message.size());
    paper::seal(set, sealed, message, public_key, rng.source());
    return sealed;
}

Bytes open(const paper::ParameterSet& set, ByteView sealed, ByteView secret_key) {
    Bytes message(sealed.size() - paper::overhead_bytes(set));
    paper::open(set, message, sealed, secret_key);
    return message;
}

/// a || w || c as the paper gives them, for any error.
Bytes seal_by_hand(const reference::KeyPair& keys, const reference::Bits& error, ByteView message) {
    const Bytes packed = reference::pack(error);
    std::array<uint8_t, 64> key{};
    SHA512(packed.data(), packed.size(), key.data());
    const Bytes w = keys.encode(error);
    Bytes sealed(16 + w.size() + message.size());
    std::ranges::copy(w, &sealed[16]);
    uint8_t* const c = &sealed[16 + w.size()];
    crypto_stream_salsa20_xor(c, message.data(), message.size(), Bytes(8).data(), key.data());
    crypto_onetimeauth_poly1305(sealed.data(), c, message.size(), &key[32]);
    return sealed;
}

}  // namespace

TEST_CASE("every set of the paper seals and opens", "[paper]") {
    Rng rng(1);
    REQUIRE(paper::parameter_sets().size() == 15);
    for (const paper::ParameterSet& set : paper::parameter_sets()) {
        INFO(set.name);
        CHECK(set.name == fmt::format("mcbits-{}-{}-{}", set.code.m, set.code.n, set.code.t));
        Bytes public_key(set.public_key_bytes());
        Bytes secret_key(set.secret_key_bytes());
        mceliece::generate_keys(set, public_key, secret_key, rng.source());
        on_each_backend([&] {
            for (const Bytes& message : {Bytes(), rng.bytes(1 + rng.below(300))}) {
                CHECK(open(set, seal(set, message, public_key, rng), secret_key) == message);
            }
        });
    }
}

TEST_CASE("a sealed message is the paper's, and any change is refused alike", "[paper]") {
    Rng rng(2);
    const paper::ParameterSet& set = paper::parameter_set("mcbits-11-2048-27");
    const reference::KeyPair keys(set, rng.bytes(32));
    const Bytes message = rng.bytes(70);
    Bytes sealed = seal(set, message, keys.public_key(), rng);
    reference::Bits error = keys.decode(ByteView(sealed).subspan(16, 38)).value();
    CHECK(sealed == seal_by_hand(keys, error, message));

    const auto refusal = [&](ByteView changed) {
        Bytes out(message.size(), 0xaa);
        const Error refused = error_of([&] { paper::open(set, out, changed, keys.secret_key()); });
        CHECK(out == Bytes(message.size(), 0xaa));
        return std::pair(refused.fault(), std::string(refused.what()));
    };
    const std::pair rejected(Fault::rejected,
                             std::string("it was not sealed for this key, or it has been changed"));
    for (uint8_t& byte : sealed) {
        byte ^= 1;
        CHECK(refusal(sealed) == rejected);
        byte ^= 1;
    }
    // With one error fewer the tag is right for the sender's word. With the element 0 among the errors, the
    // decoder even finds that word from the syndrome of the rest, so only its verdict refuses it.
    const auto zero = static_cast<size_t>(std::ranges::find(keys.support(), 0) - keys.support().begin());
    REQUIRE(error[zero] == 0);
    *std::ranges::find(error, 1) = 0;
    const Bytes light = seal_by_hand(keys, error, message);
    CHECK(refusal(light) == rejected);
    error[zero] = 1;
    Bytes forged = seal_by_hand(keys, error, message);
    CHECK(open(set, forged, keys.secret_key()) == message);
    std::copy_n(&light[16], 38, &forged[16]);
    CHECK(refusal(forged) == rejected);

    sealed[16 + 37] |= 0x80;
    CHECK(refusal(sealed).first == Fault::bad_input);
    CHECK(refusal(Bytes(5)).first == Fault::bad_input);
}

TEST_CASE("a message is sealed and opened in place", "[paper]") {
    Rng rng(3);
    const paper::ParameterSet& set = paper::parameter_set("mcbits-12-2690-56");
    Bytes public_key(set.public_key_bytes());
    Bytes secret_key(set.secret_key_bytes());
    mceliece::generate_keys(set, public_key, secret_key, rng.source());
    Bytes buffer = rng.bytes(paper::overhead_bytes(set) + 1000);
    const ByteSpan body = ByteSpan(buffer).last(1000);
    const Bytes message = copy_of(body);
    paper::seal(set, buffer, body, public_key, rng.source());
    CHECK(open(set, buffer, secret_key) == message);
    paper::open(set, body, buffer, secret_key);
    CHECK(copy_of(body) == message);
}

TEST_CASE("the paper's sets: all known answers", "[vectors]") {
    for (const Json& group : vectors("mceliece/mcbits-paper.json")) {
        const auto& set = paper::parameter_set(fmt::format("mcbits-{}-{}-{}", group["m"].get<int>(),
                                                           group["n"].get<int>(), group["t"].get<int>()));
        on_each_backend([&] {
            Bytes public_key(set.public_key_bytes());
            Bytes secret_key(set.secret_key_bytes());
            mceliece::generate_keys(set, public_key, secret_key, replay(field(group, "delta")));
            CHECK(sha256_hex(public_key) == group["pk_sha256"].get<std::string>());
            CHECK(sha256_hex(secret_key) == group["sk_sha256"].get<std::string>());
            for (const Json& record : group["cases"]) {
                INFO(set.name << " " << record["case"]);
                const Bytes sealed = unhex(record["a"].get<std::string>() + record["w"].get<std::string>() +
                                           record["c"].get<std::string>());
                if (record["result"] == "accept") {
                    CHECK(open(set, sealed, secret_key) == field(record, "message"));
                } else {
                    CHECK(error_of([&] { open(set, sealed, secret_key); }).fault() == Fault::rejected);
                }
            }
        });
    }
}

}  // namespace lanewise::test::mcbits_paper_test
