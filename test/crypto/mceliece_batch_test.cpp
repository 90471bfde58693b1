// Prepared keys and batches against the one-shot functions, which mceliece_test.cpp checks.
#include "lanewise/mceliece.hpp"
#include "support/testing.hpp"

namespace lanewise::test::mceliece_batch_test {
namespace {

using mceliece::ParameterSet;
using mceliece::PreparedKey;

/// Small enough to be quick, with padding bits in both the key and the ciphertext.
constexpr mceliece::Code small_code = {11, 1744, 35, 1, {2}};

struct Party {
    Bytes public_key;
    Bytes secret_key;
    std::optional<PreparedKey> prepared;

    Party(const ParameterSet& set, Rng& rng)
        : public_key(set.public_key_bytes()), secret_key(set.secret_key_bytes()) {
        mceliece::generate_keys(set, public_key, secret_key, rng.source());
        prepared.emplace(set, secret_key);
    }
};

/// Good, damaged, foreign and malformed ciphertexts, with what the one-shot function makes of each.
struct Mixture {
    const ParameterSet& set;
    Bytes ciphertexts;
    std::vector<const PreparedKey*> keys;
    std::vector<std::optional<Bytes>> secrets;

    Mixture(const ParameterSet& of, const std::vector<Party>& parties, size_t count, Rng& rng) : set(of) {
        for (size_t i = 0; i < count; ++i) {
            const Party& party = parties[rng.below(parties.size())];
            Bytes ciphertext(set.ciphertext_bytes());
            (void)mceliece::encapsulate(set, ciphertext, party.public_key, rng.source());
            const size_t kind = rng.below(10);
            if (kind < 2) {
                ciphertext[rng.below(ciphertext.size())] ^= 1;
            } else if (kind == 2) {
                ciphertext = Bytes(ciphertext.size());
            } else if (kind == 3) {
                ciphertext[(set.code.m * set.code.t - 1) / 8] ^= 0x80;
            }
            try {
                secrets.emplace_back(copy_of(mceliece::decapsulate(set, ciphertext, party.secret_key)));
            } catch (const Error&) {
                secrets.emplace_back();
            }
            ciphertexts.insert(ciphertexts.end(), ciphertext.begin(), ciphertext.end());
            keys.push_back(&*party.prepared);
        }
    }

    void check_first(size_t count, bool one_key) const {
        INFO(set.name << ": " << count << (one_key ? " under one key" : " under several"));
        const Bytes in = copy_of(ByteView(ciphertexts).first(count * set.ciphertext_bytes()));
        Bytes out(32 * count);
        const std::vector<size_t> flagged =
            one_key ? mceliece::decapsulate_batch(out, in, *keys[0])
                    : mceliece::decapsulate_batch(out, in, std::span(keys).first(count));
        std::vector<size_t> malformed;
        std::vector<size_t> wrong;
        for (size_t i = 0; i < count; ++i) {
            if (!secrets[i]) {
                malformed.push_back(i);
            } else if (!std::ranges::equal(ByteView(out).subspan(32 * i, 32), *secrets[i])) {
                wrong.push_back(i);
            }
        }
        CHECK(flagged == malformed);
        CHECK(wrong.empty());
    }
};

std::vector<Party> make_parties(const ParameterSet& set, size_t count, Rng& rng) {
    std::vector<Party> parties;
    while (parties.size() < count) {
        parties.emplace_back(set, rng);
    }
    return parties;
}

/// The same bytes, however they are asked for.
RandomSource byte_stream(size_t& drawn) {
    return [&drawn, rng = Rng(7)](ByteSpan out) mutable {
        std::ranges::generate(out, [&] { return static_cast<uint8_t>(rng()); });
        drawn += out.size();
    };
}

void check_encapsulation(const ParameterSet& set, const Party& party, size_t count) {
    INFO(set.name << ": " << count);
    const size_t size = set.ciphertext_bytes();
    size_t drawn = 0;
    const RandomSource random = byte_stream(drawn);
    Bytes ciphertexts(count * size);
    Bytes secrets(count * 32);
    for (size_t i = 0; i < count; ++i) {
        std::ranges::copy(mceliece::encapsulate(set, ByteSpan(ciphertexts).subspan(i * size, size),
                                                party.public_key, random),
                          &secrets[32 * i]);
    }
    on_each_backend([&] {
        size_t drawn_at_once = 0;
        Bytes batch_ciphertexts(ciphertexts.size(), 0xff);
        Bytes batch_secrets(secrets.size());
        mceliece::encapsulate_batch(set, batch_secrets, batch_ciphertexts, party.public_key,
                                    byte_stream(drawn_at_once));
        CHECK(sha256_hex(batch_ciphertexts) == sha256_hex(ciphertexts));
        CHECK(sha256_hex(batch_secrets) == sha256_hex(secrets));
        CHECK(drawn_at_once == drawn);
    });
}

}  // namespace

TEST_CASE("a batch of any length gives the one-shot secrets", "[batch][emulated]") {
    Rng rng(1);
    for (const bool confirmation : {false, true}) {
        const ParameterSet set = {"small", small_code, true, confirmation};
        for (const size_t keys : {1U, 5U}) {
            const std::vector<Party> parties = make_parties(set, keys, rng);
            const Mixture mixture(set, parties, 1030, rng);
            CHECK(std::ranges::count(mixture.secrets, std::optional<Bytes>()) > 50);
            on_each_backend([&] {
                for (const size_t count :
                     {0U, 1U, 9U, 30U, 31U, 33U, 64U, 65U, 255U, 256U, 257U, 512U, 600U, 1030U}) {
                    mixture.check_first(count, keys == 1);
                }
            });
        }
        const Party party(set, rng);
        for (const size_t count : {0U, 1U, 23U, 24U, 48U, 81U, 257U, 512U, 613U}) {
            check_encapsulation(set, party, count);
        }
    }
}

TEST_CASE("batches and prepared keys work at every standard size", "[batch]") {
    Rng rng(2);
    for (const auto* const name : {"mceliece348864f", "mceliece460896pcf", "mceliece6688128f",
                                   "mceliece6960119pcf", "mceliece8192128f"}) {
        const ParameterSet& set = mceliece::parameter_set(name);
        for (const size_t keys : {1U, 2U}) {
            const std::vector<Party> parties = make_parties(set, keys, rng);
            const Mixture mixture(set, parties, 100, rng);
            on_each_backend([&] {
                mixture.check_first(100, keys == 1);
                for (size_t i = 0; i < 10; ++i) {
                    const ByteView ciphertext =
                        ByteView(mixture.ciphertexts)
                            .subspan(i * set.ciphertext_bytes(), set.ciphertext_bytes());
                    const auto decapsulate = [&] {
                        return copy_of(mceliece::decapsulate(ciphertext, *mixture.keys[i]));
                    };
                    CHECK((mixture.secrets[i] ? decapsulate() == *mixture.secrets[i]
                                              : mentions(error_of(decapsulate), "padding")));
                }
            });
        }
        check_encapsulation(set, Party(set, rng), 100);
    }
}

TEST_CASE("a batch leaves nothing on the stack, even in the largest field", "[batch]") {
    Rng rng(5);
    const ParameterSet set = {"large", {14, 16384, 15, 1, {1}}, true, false};
    const std::vector<Party> parties = make_parties(set, 2, rng);
    const Mixture mixture(set, parties, 100, rng);
    Bytes secrets(3200);
    on_each_backend([&] {
        CHECK(leaves_stack_clean(
            [&] { (void)mceliece::decapsulate_batch(secrets, mixture.ciphertexts, mixture.keys); }));
    });
}

TEST_CASE("a flagged ciphertext gets a secret that only the key's owner knows", "[batch]") {
    Rng rng(3);
    const ParameterSet set = {"small", small_code, true, false};
    Party party(set, rng);
    Bytes ciphertext(set.ciphertext_bytes());
    (void)mceliece::encapsulate(set, ciphertext, party.public_key, rng.source());
    ciphertext.back() |= 0x80;
    party.secret_key.back() ^= 1;
    Bytes first(32);
    Bytes second(32);
    CHECK(mceliece::decapsulate_batch(first, ciphertext, *party.prepared) == std::vector<size_t>{0});
    CHECK(mceliece::decapsulate_batch(second, ciphertext, PreparedKey(set, party.secret_key)) ==
          std::vector<size_t>{0});
    CHECK(first != second);
}

TEST_CASE("a batch refuses buffers and keys that do not fit", "[batch]") {
    Rng rng(4);
    const ParameterSet& set = mceliece::parameter_set("mceliece348864f");
    const Party party(set, rng);
    const PreparedKey plain(mceliece::parameter_set("mceliece348864"), party.secret_key);
    const PreparedKey confirming(mceliece::parameter_set("mceliece348864pc"), party.secret_key);
    Bytes secrets(64);
    Bytes ciphertexts(192);
    const auto with_keys = [&](const std::vector<const PreparedKey*>& keys) {
        return [&, keys] { (void)mceliece::decapsulate_batch(secrets, ciphertexts, keys); };
    };
    CHECK_NOTHROW(with_keys({&plain, &*party.prepared})());
    CHECK(mentions(error_of(with_keys({&plain, &confirming})), "key 1 of the batch is of mceliece348864pc"));
    CHECK(mentions(error_of(with_keys({&plain, nullptr})), "null"));
    CHECK(mentions(error_of(with_keys({&plain})), "32 bytes of secrets, not 64"));
    CHECK(mentions(error_of(with_keys({})), "0 keys"));
    CHECK(mentions(error_of([&] { (void)mceliece::decapsulate_batch(secrets, Bytes(191), plain); }),
                   "not 191 for 64"));
    CHECK(mentions(error_of([&] { mceliece::encapsulate_batch(set, secrets, ciphertexts, Bytes(9)); }),
                   "261120 bytes, not 9"));
    CHECK(mentions(error_of([&] { (void)PreparedKey(set, Bytes(9)); }), "6492 bytes, not 9"));

    const ParameterSet small = {"small", small_code, true, false};
    Party padded(small, rng);
    padded.public_key.back() |= 0x80;
    ciphertexts.resize(2 * small.ciphertext_bytes());
    CHECK(mentions(
        error_of([&] { mceliece::encapsulate_batch(small, secrets, ciphertexts, padded.public_key); }),
        "padding"));
}

}  // namespace lanewise::test::mceliece_batch_test
