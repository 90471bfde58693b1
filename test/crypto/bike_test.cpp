#include "lanewise/bike.hpp"

#include <fmt/format.h>

#include "base/append.hpp"
#include "lanewise/qcbits.hpp"
#include "lanewise/sha3.hpp"
#include "support/nist_generator.hpp"
#include "support/testing.hpp"

namespace lanewise::test::bike_test {
namespace {

struct Keys {
    Bytes public_key;
    Bytes secret_key;

    Keys(const bike::ParameterSet& set, const RandomSource& random)
        : public_key(set.public_key_bytes()), secret_key(set.secret_key_bytes()) {
        bike::generate_keys(set, public_key, secret_key, random);
    }
};

NistGenerator seed_generator() {
    Bytes entropy(48);
    std::iota(entropy.begin(), entropy.end(), 0);
    return NistGenerator(entropy);
}

/// The hash of the first records of NIST's known-answer file, each of which must also decapsulate.
std::string known_answers(const bike::ParameterSet& set, size_t records) {
    NistGenerator seeds = seed_generator();
    std::string text;
    for (size_t count = 0; count < records; ++count) {
        Bytes seed(48);
        seeds(seed);
        NistGenerator random(seed);
        const Keys keys(set, std::ref(random));
        Bytes ciphertext(set.ciphertext_bytes());
        const Bytes secret = copy_of(bike::encapsulate(set, ciphertext, keys.public_key, std::ref(random)));
        REQUIRE(copy_of(bike::decapsulate(set, ciphertext, keys.secret_key)) == secret);
        text +=
            fmt::format("{}count = {}\nseed = {:02X}\npk = {:02X}\nsk = {:02X}\nct = {:02X}\nss = {:02X}\n",
                        count == 0 ? "" : "\n", count, fmt::join(seed, ""), fmt::join(keys.public_key, ""),
                        fmt::join(keys.secret_key, ""), fmt::join(ciphertext, ""), fmt::join(secret, ""));
    }
    return sha256_hex(as_bytes(text));
}

}  // namespace

TEST_CASE("BIKE gives the known answers that liboqs pins", "[bike][emulated]") {
    const std::array<std::array<std::string, 3>, 3> known = {{
        {"bikel1", "404a5504e7a13f18fa55a28fe6707329892f6e50201e6e965d9b724158026a34",
         "c1021bcf36875170f5102b3d3e31282ef2176c9306d4992ffd43bb1b09de48d1"},
        {"bikel3", "b393f15a2ba851fa55caaa1792b844d7ee7d7b358e7c450973df680c01c4db9a",
         "2b331fa24654efcd91b58df082e91f62835a378bd5fd92af5e0811445abbb8ca"},
        {"bikel5", "885fbb436472d61c4eaac3a616272ebee29accc0cf60dc7205bee06477d13905",
         "a94692ee958a57c0de7f098a5b7d982abb590a9e613d221836558df0e9e36e2a"},
    }};
    for (const auto& row : known) {
        const bike::ParameterSet& set = bike::parameter_set(row[0]);
        on_each_backend([&] { CHECK(known_answers(set, 1) == row[1]); });
        CHECK(known_answers(set, 100) == row[2]);
    }
}

TEST_CASE("malformed BIKE input is refused with its cause", "[bike]") {
    Rng rng(2);
    const bike::ParameterSet& set = bike::parameter_set("bikel1");
    Keys keys(set, rng.source());
    Bytes ciphertext(set.ciphertext_bytes());
    const auto refused = [&](size_t offset, uint8_t change, std::string_view cause) {
        Bytes key = keys.secret_key;
        key[offset] ^= change;
        return mentions(error_of([&] { (void)bike::decapsulate(set, ciphertext, key); }), cause);
    };
    CHECK(refused(4 * 71 + 3, 0x80, "too large"));
    CHECK(refused(0, 1, "disagree"));
    CHECK(refused(568 + 1541, 1, "disagree"));
    CHECK(refused(568 + 1540, 0x08, "spare bits"));
    CHECK(refused(568 + 2 * 1541, 1, "public half"));
    std::copy_n(keys.secret_key.begin(), 4, &keys.secret_key[4]);
    CHECK(refused(0, 0, "repeated"));
    ciphertext[1540] = 0x08;
    CHECK(refused(0, 0, "no ciphertext"));
    keys.public_key.back() |= 0x08;
    CHECK(
        mentions(error_of([&] { (void)bike::encapsulate(set, ciphertext, keys.public_key); }), "spare bits"));
    CHECK(mentions(error_of([&] { bike::check_secret_key(set, Bytes(3)); }), "5223 bytes, not 3"));
    CHECK(mentions(error_of([&] { bike::check_secret_key({"large", 99991, 71, 134}, {}); }), "no kernels"));
}

TEST_CASE("a BIKE batch equals its exchanges, one at a time", "[bike]") {
    Rng rng(3);
    for (const bike::ParameterSet& set : bike::parameter_sets()) {
        const Keys keys(set, rng.source());
        const bike::PreparedKey prepared(set, keys.secret_key);
        const size_t size = set.ciphertext_bytes();
        const size_t count = set.r < 20000 ? 17 : 3;
        const Bytes random = rng.bytes(64 * count);
        const RandomSource one_by_one = replay(random);
        Bytes sent;
        Bytes received;
        Bytes ciphertexts(count * size);
        Bytes damaged;
        for (size_t i = 0; i < count; ++i) {
            const ByteSpan ciphertext = ByteSpan(ciphertexts).subspan(i * size, size);
            append(sent, bike::encapsulate(set, ciphertext, keys.public_key, one_by_one));
            Bytes copy = copy_of(ciphertext);
            copy[rng.below(1000)] ^= i % 3 == 1 ? 1 : 0;
            append(damaged, copy);
            append(received, bike::decapsulate(set, copy, keys.secret_key));
        }
        CHECK(std::ranges::equal(bike::decapsulate(ByteView(damaged).first(size), prepared),
                                 ByteView(sent).first(32)));

        // But for its spare bit this ciphertext is valid, and so would be accepted.
        const ByteSpan last = ByteSpan(damaged).last(size);
        std::ranges::copy(ByteView(ciphertexts).last(size), last.begin());
        last[set.r / 8] |= 0x80;
        sha3::Sponge::sha3_384()
            .absorb(ByteView(keys.secret_key).last(32))
            .absorb(last)
            .squeeze(ByteSpan(received).last(32));
        CHECK(mentions(error_of([&] { (void)bike::decapsulate(last, prepared); }), "spare bits"));

        on_each_backend([&] {
            Bytes secrets(32 * count);
            Bytes made(count * size);
            bike::encapsulate_batch(set, secrets, made, keys.public_key, replay(random));
            CHECK((secrets == sent && made == ciphertexts));
            // The key keeps the back end that prepared it.
            CHECK(bike::decapsulate_batch(secrets, damaged, prepared) == std::vector{count - 1});
            CHECK(secrets == received);
        });
        CHECK(bike::decapsulate_batch({}, {}, prepared).empty());
        CHECK(
            mentions(error_of([&] { (void)bike::decapsulate_batch(sent, last, prepared); }), "for every 32"));
    }
}

TEST_CASE("BIKE needs little memory, and leaves nothing on the stack", "[bike]") {
    Rng rng(4);
    const bike::ParameterSet& set = bike::parameter_set("bikel5");
    Keys keys(set, rng.source());
    Bytes ciphertexts(9 * set.ciphertext_bytes());
    Bytes secrets(9 * bike::shared_secret_bytes);
    const ByteView first = ByteView(ciphertexts).first(set.ciphertext_bytes());
    const std::array<std::function<void()>, 4> operations = {
        [&] { bike::generate_keys(set, keys.public_key, keys.secret_key); },
        [&] { bike::encapsulate_batch(set, secrets, ciphertexts, keys.public_key); },
        [&] { (void)bike::decapsulate(set, first, keys.secret_key); },
        [&] { (void)bike::decapsulate_batch(secrets, ciphertexts, bike::PreparedKey(set, keys.secret_key)); },
    };
    on_each_backend([&] {
        for (const auto& operation : operations) {
            const auto [heap, stack] = footprint_of(operation);
            CHECK((0 < heap && heap < 512 << 10));
            CHECK((0 < stack && stack < 32 << 10));
            CHECK(leaves_stack_clean(operation));
        }
    });
}

TEST_CASE("BIKE: ciphertexts that must be rejected implicitly", "[vectors]") {
    for (const bike::ParameterSet& set : bike::parameter_sets()) {
        const Json group = vectors(fmt::format("bike/BIKE_L{}_decaps.json", set.name.back()));
        NistGenerator seeds = seed_generator();
        Bytes seed(48);
        for (int count = 0; count <= group["sk_from_count"].get<int>(); ++count) {
            seeds(seed);
        }
        const Keys keys(set, NistGenerator(seed));
        for (const Json& record : group["cases"]) {
            on_each_backend([&] {
                CHECK(copy_of(bike::decapsulate(set, field(record, "ct"), keys.secret_key)) ==
                      field(record, "ss"));
            });
        }
    }
}

TEST_CASE("QcBits: the known answers of the 80-bit set", "[vectors]") {
    size_t opened = 0;
    for (const Json& record : vectors("bike/qcbits.json")) {
        if (field(record, "sk").size() == qcbits80::secret_key_bytes) {
            on_each_backend([&] {
                Bytes message(field(record, "msg").size());
                qcbits80::open(message, field(record, "ct"), field(record, "sk"));
                CHECK(message == field(record, "msg"));
            });
            ++opened;
        }
    }
    CHECK(opened == 5);
}

}  // namespace lanewise::test::bike_test
