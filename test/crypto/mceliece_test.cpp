#include "lanewise/mceliece.hpp"

#include "support/nist_generator.hpp"
#include "support/testing.hpp"

namespace lanewise::test::mceliece_test {
namespace {

const mceliece::ParameterSet& set_of(const Json& record) {
    return mceliece::parameter_set(record["set"].get<std::string>());
}

struct Keys {
    Bytes public_key;
    Bytes secret_key;

    Keys(const mceliece::ParameterSet& set, const RandomSource& random)
        : public_key(set.public_key_bytes()), secret_key(set.secret_key_bytes()) {
        mceliece::generate_keys(set, public_key, secret_key, random);
    }

    void check(const Json& record) const {
        CHECK(sha256_hex(public_key) == record["pk_sha256"].get<std::string>());
        CHECK(sha256_hex(secret_key) == record["sk_sha256"].get<std::string>());
    }
};

void check_known_answer(const Json& record) {
    const mceliece::ParameterSet& set = set_of(record);
    INFO(set.name);
    const RandomSource random = NistGenerator(field(record, "seed"));
    const Keys keys(set, random);
    keys.check(record);
    Bytes ciphertext(set.ciphertext_bytes());
    CHECK(copy_of(mceliece::encapsulate(set, ciphertext, keys.public_key, random)) == field(record, "ss"));
    CHECK(ciphertext == field(record, "ct"));
    CHECK(copy_of(mceliece::decapsulate(set, ciphertext, keys.secret_key)) == field(record, "ss"));
}

}  // namespace

TEST_CASE("every set gives its first known answer", "[mceliece]") {
    const Json records = Json::parse(sample("mceliece.json"));
    REQUIRE(records.size() == mceliece::parameter_sets().size());
    on_each_backend([&] { std::for_each(records.begin(), records.end(), check_known_answer); });
}

TEST_CASE("one known answer, for slow emulators", "[smoke]") {
    on_each_backend([] { check_known_answer(Json::parse(sample("mceliece.json"))[3]); });
}

TEST_CASE("wrong sizes, set padding bits and unknown codes are errors", "[mceliece]") {
    Rng rng(1);
    const auto& set = mceliece::parameter_set("mceliece6960119pcf");
    Keys keys(set, rng.source());
    Bytes ciphertext(set.ciphertext_bytes());
    on_each_backend([&] {
        for (const size_t row : {0U, 777U, 1546U}) {
            keys.public_key[677 * row + 676] ^= 0x20;
            CHECK(mentions(error_of([&] { mceliece::check_public_key(set, keys.public_key); }), "padding"));
            CHECK(mentions(error_of([&] { (void)mceliece::encapsulate(set, ciphertext, keys.public_key); }),
                           "padding"));
            keys.public_key[677 * row + 676] ^= 0x20;
        }
    });
    ciphertext[193] = 0x08;
    CHECK(mentions(error_of([&] { (void)mceliece::decapsulate(set, ciphertext, keys.secret_key); }),
                   "padding"));
    CHECK(mentions(error_of([&] { (void)mceliece::decapsulate(set, ciphertext, Bytes(7)); }),
                   "13948 bytes, not 7"));
    CHECK(mentions(error_of([&] { (void)mceliece::decapsulate(set, {}, keys.secret_key); }),
                   "226 bytes, not 0"));
    mceliece::ParameterSet larger = set;
    larger.code.t = 129;
    CHECK(mentions(error_of([&] { (void)Keys(larger, rng.source()); }), "no kernels"));
}

TEST_CASE("any change to a ciphertext gives another secret and no error", "[mceliece]") {
    Rng rng(2);
    const auto& set = mceliece::parameter_set("mceliece348864pcf");
    const Keys keys(set, rng.source());
    Bytes ciphertext(set.ciphertext_bytes());
    std::vector<Bytes> secrets = {
        copy_of(mceliece::encapsulate(set, ciphertext, keys.public_key, rng.source()))};
    Bytes other_key = keys.secret_key;
    other_key.back() ^= 1;
    for (uint8_t& byte : ciphertext) {
        byte ^= 0x10;
        // A rejection, unlike an acceptance, depends on the string s at the end of the secret key.
        secrets.push_back(copy_of(mceliece::decapsulate(set, ciphertext, keys.secret_key)));
        secrets.push_back(copy_of(mceliece::decapsulate(set, ciphertext, other_key)));
        byte ^= 0x10;
    }
    std::ranges::sort(secrets);
    CHECK(std::ranges::adjacent_find(secrets) == secrets.end());
}

TEST_CASE("Classic McEliece: all known answers and rare seeds", "[vectors]") {
    const Json known = vectors("mceliece/kat.json");
    const Json rare = vectors("mceliece/keygen-rare.json");
    on_each_backend([&] {
        std::for_each(known.begin(), known.end(), check_known_answer);
        for (const Json& record : rare) {
            Keys(set_of(record), replay(field(record, "delta"))).check(record);
        }
    });
}

TEST_CASE("Classic McEliece: edge cases of decapsulation", "[vectors]") {
    for (const Json& group : vectors("mceliece/decap.json")) {
        const Keys keys(mceliece::parameter_set(group["keygen_set"].get<std::string>()),
                        replay(field(group, "delta")));
        for (const Json& record : group["cases"]) {
            INFO(group["set"] << " " << record["case"]);
            const auto decapsulate = [&] {
                return copy_of(mceliece::decapsulate(set_of(group), field(record, "ct"), keys.secret_key));
            };
            on_each_backend([&] {
                if (record["result"] == "malformed") {
                    CHECK(error_of(decapsulate).fault() == Fault::bad_input);
                } else {
                    CHECK(decapsulate() == field(record, "ss"));
                }
            });
        }
    }
}

}  // namespace lanewise::test::mceliece_test
