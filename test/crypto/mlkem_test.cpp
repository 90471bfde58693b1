#include "lanewise/mlkem.hpp"

#include "base/append.hpp"
#include "lanewise/sha3.hpp"
#include "support/testing.hpp"

namespace lanewise::test::mlkem_test {
namespace {

using Ciphertext = std::array<uint8_t, mlkem768::ciphertext_bytes>;

mlkem768::SecretKey key_of(const Json& record) {
    const auto seed = concatenate<Bytes>({field(record, "d"), field(record, "z")});
    return mlkem768::SecretKey(ByteView(seed).first<64>());
}

void check_exchange(const Json& record) {
    const mlkem768::SecretKey key = key_of(record);
    CHECK(copy_of(key.public_key()) == field(record, "ek"));
    Ciphertext ciphertext{};
    CHECK(copy_of(mlkem768::encapsulate(ciphertext, key.public_key(), replay(field(record, "m")))) ==
          field(record, "ss"));
    CHECK(copy_of(ciphertext) == field(record, "ct"));
    CHECK(copy_of(key.decapsulate(ciphertext)) == field(record, "ss"));
}

}  // namespace

TEST_CASE("ML-KEM gives its known answer, and rejects a change in any byte", "[mlkem]") {
    const Json record = Json::parse(sample("mlkem768.json"));
    on_each_backend([&] { check_exchange(record); });
    const mlkem768::SecretKey key = key_of(record);
    for (size_t i = 0; i < mlkem768::ciphertext_bytes; ++i) {
        Bytes changed = field(record, "ct");
        changed[i] ^= static_cast<uint8_t>(1 << i % 8);
        Bytes wanted(32);
        sha3::shake256(wanted, {field(record, "z"), changed});
        REQUIRE(copy_of(key.decapsulate(ByteView(changed).first<mlkem768::ciphertext_bytes>())) == wanted);
    }
}

TEST_CASE("ML-KEM takes a coefficient of q - 1 and refuses q", "[mlkem]") {
    for (const size_t offset : {0U, 384U, 1149U}) {
        std::array<uint8_t, mlkem768::public_key_bytes> key{};
        key[offset + 1] = 3328 >> 8;
        CHECK_NOTHROW(mlkem768::check_public_key(key));
        key[offset] = 1;
        Ciphertext ciphertext{};
        CHECK(mentions(error_of([&] { (void)mlkem768::encapsulate(ciphertext, key); }), "not below 3329"));
    }
}

TEST_CASE("ML-KEM: all known answers, and a chain of a thousand exchanges", "[vectors]") {
    const Json all = vectors("age/mlkem768.json");
    std::for_each(all["valid"].begin(), all["valid"].end(), check_exchange);
    Bytes transcript;
    for (uint32_t i = 0; i < all["chain"]["count"].get<uint32_t>(); ++i) {
        Bytes input(96 + mlkem768::ciphertext_bytes);
        sha3::shake256(input, {{reinterpret_cast<const uint8_t*>(&i), 4}});
        const ByteView in = input;
        const mlkem768::SecretKey key(in.first<64>());
        Ciphertext ciphertext{};
        const auto secret =
            mlkem768::encapsulate(ciphertext, key.public_key(), replay(copy_of(in.subspan(64, 32))));
        append(transcript, concatenate<Bytes>({key.public_key(), ciphertext, secret,
                                               key.decapsulate(in.last<mlkem768::ciphertext_bytes>())}));
    }
    CHECK(sha256_hex(transcript) == all["chain"]["sha256"].get<std::string>());
}

}  // namespace lanewise::test::mlkem_test
