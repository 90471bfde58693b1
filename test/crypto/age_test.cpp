#include "lanewise/age.hpp"

#include "base/append.hpp"
#include "crypto/age/payload.hpp"
#include "io/base64.hpp"
#include "io/bech32.hpp"
#include "support/testing.hpp"

namespace lanewise::test::age_test {
namespace {

/// Hands its bytes out in pieces of random size, as a pipe does.
class RaggedSource : public Source {
public:
    RaggedSource(ByteView data, size_t most) : data_(data), most_(most) {}

    size_t read(ByteSpan out) override {
        return data_.read(out.first(std::min(out.size(), 1 + rng_.below(most_))));
    }

private:
    MemorySource data_;
    size_t most_;
    Rng rng_{7};
};

struct Party {
    std::vector<age::IdentityPtr> identities;
    std::vector<age::RecipientPtr> recipients;

    explicit Party(std::string_view key_file)
        : identities(age::parse_identity_file(sample(key_file), key_file)),
          recipients{identities[0]->recipient()} {}

    [[nodiscard]] Bytes encrypt(ByteView plaintext, const age::Options& options = {},
                                size_t piece = 1 << 30) const {
        RaggedSource source(plaintext, piece);
        MemorySink sink;
        const age::Summary summary = age::encrypt(sink, source, recipients, options);
        REQUIRE(summary.plaintext_bytes == plaintext.size());
        return copy_of(sink.bytes());
    }

    /// What is released, and the error if there is one.
    [[nodiscard]] std::pair<Bytes, std::optional<Error>> decrypt(ByteView file, unsigned threads = 1,
                                                                 size_t piece = 1 << 30) const {
        RaggedSource source(file, piece);
        MemorySink sink;
        try {
            age::decrypt(sink, source, identities, {.threads = threads});
        } catch (const Error& error) {
            return {copy_of(sink.bytes()), error};
        }
        return {copy_of(sink.bytes()), std::nullopt};
    }
};

constexpr size_t chunk = age::chunk_bytes;

}  // namespace

TEST_CASE("a file depends on neither threads, back end nor the sizes of reads", "[age]") {
    const Party party("x25519.key");
    for (const size_t size :
         {size_t{0}, size_t{1}, chunk - 1, chunk, chunk + 1, 16 * chunk, 17 * chunk, 41 * chunk + 5}) {
        const Bytes plaintext = Rng(size).bytes(size);
        for (const bool armor : {false, true}) {
            INFO(size << " bytes, armor " << armor);
            const Bytes first = party.encrypt(plaintext, {1, armor, Rng(1).source()});
            MemorySource source(first);
            CHECK(age::inspect(source).plaintext_bytes == size);
            on_each_backend([&] {
                for (const auto& [threads, piece] :
                     {std::pair(2U, size_t{1} << 30), std::pair(7U, size_t{100'000})}) {
                    REQUIRE((party.encrypt(plaintext, {threads, armor, Rng(1).source()}, piece) == first));
                    const auto [released, error] = party.decrypt(first, threads, piece);
                    REQUIRE(!error);
                    REQUIRE((released == plaintext));
                }
            });
        }
    }
}

TEST_CASE("armor of every length survives being read byte by byte", "[age]") {
    const Party party("x25519.key");
    for (size_t size = 0; size < 100; ++size) {
        const Bytes plaintext = Rng(size).bytes(size);
        const auto [released, error] = party.decrypt(party.encrypt(plaintext, {.armor = true}, 1), 1, 1);
        REQUIRE(!error);
        REQUIRE(released == plaintext);
    }
}

TEST_CASE("no truncation and no flipped bit of a short file releases anything", "[age]") {
    for (const auto* const name : {"x25519.key", "xwing.key", "long.key", "bike.key"}) {
        Party party(name);
        party.identities.resize(1);
        const Bytes file = party.encrypt(as_bytes("attack at dawn"));
        for (size_t i = 0; i < file.size(); ++i) {
            Bytes flipped = file;
            flipped[i] ^= static_cast<uint8_t>(1 << i % 8);
            for (const ByteView damaged : {ByteView(flipped), ByteView(file).first(i)}) {
                const auto [released, error] = party.decrypt(damaged);
                INFO(name << " byte " << i);
                REQUIRE((error && error->fault() != Fault::system));
                REQUIRE(released.empty());
            }
        }
    }
}

TEST_CASE("damage to a long file releases exactly the chunks before it, on any number of threads", "[age]") {
    const Party party("x25519.key");
    const Bytes plaintext = Rng(2).bytes(40 * chunk);
    const Bytes file = party.encrypt(plaintext);
    const auto start_of = [&](size_t index) { return file.size() - (40 - index) * (chunk + 16); };
    for (const unsigned threads : {1U, 2U, 9U}) {
        const auto check = [&](ByteView damaged, size_t chunks, std::string_view message) {
            const auto [released, error] = party.decrypt(damaged, threads);
            REQUIRE((error && error->fault() == Fault::rejected && mentions(*error, message)));
            REQUIRE(std::ranges::equal(released, ByteView(plaintext).first(chunks * chunk)));
        };
        for (const size_t index : {0U, 15U, 16U, 22U, 39U}) {
            Bytes flipped = file;
            flipped[start_of(index) + 99] ^= 1;
            check(flipped, index, "damaged");
            check(ByteView(file).first(start_of(index)), index, "cut short");
            check(ByteView(file).first(start_of(index) + 500), index, "cut short");
        }
        check(concatenate<Bytes>({file, Bytes(1)}), 40, "more data");
        check(concatenate<Bytes>({file, file}), 40, "more data");
    }
}

TEST_CASE("recipients of unequal protection cannot share a file", "[age]") {
    Party party("long.key");
    party.recipients.push_back(Party("xwing.key").recipients[0]);
    CHECK(!Party("xwing.key").decrypt(party.encrypt({})).second);
    party.recipients.push_back(Party("x25519.key").recipients[0]);
    CHECK(mentions(error_of([&] { (void)party.encrypt({}); }), "would undo"));
    party.recipients = {age::passphrase_recipient(as_bytes("a"), 1),
                        age::passphrase_recipient(as_bytes("b"), 1)};
    CHECK(mentions(error_of([&] { (void)party.encrypt({}); }), "cannot share"));
}

TEST_CASE("headers are read and written up to the same limits", "[age]") {
    Party party("x25519.key");
    party.recipients.resize(1024, party.recipients[0]);
    CHECK(!party.decrypt(party.encrypt({})).second);
    party.recipients.push_back(party.recipients[0]);
    CHECK(mentions(error_of([&] { (void)party.encrypt({}); }), "1024"));

    const auto refused = [&](std::string_view start, std::string_view repeated, size_t count,
                             std::string_view message) {
        Bytes file = concatenate<Bytes>({as_bytes("age-encryption.org/v1\n"), as_bytes(start)});
        for (size_t i = 0; i < count; ++i) {
            append(file, repeated);
        }
        append(file, "\n\n");
        const std::optional<Error> error = party.decrypt(file).second;
        return error && mentions(*error, message);
    };
    CHECK(refused("", "-> a\n\n", 1025, "more than 1024 stanzas"));
    CHECK(refused("-> a", " b", 129, "too many arguments"));
    CHECK(refused("-> ", "a", 2 << 20, "larger than 2 MiB"));
}

TEST_CASE("a long key that disagrees with its seed is reported", "[age]") {
    const Bytes file = sample("long.key");
    const std::string_view text = as_text(file).substr(as_text(file).find("AGE-"));
    const SecretBytes data = io::from_bech32("AGE-PLUGIN-MCBITS-1", text.substr(0, text.size() - 1));
    for (const size_t i : {size_t{1}, size_t{40}, data.size() - 1}) {
        SecretBytes changed = data;
        changed[i] ^= 1;
        const auto identity = age::parse_identity(as_text(io::to_bech32("AGE-PLUGIN-MCBITS-1", changed)));
        CHECK(mentions(error_of([&] { (void)identity->recipient(); }), "damaged"));
    }
}

TEST_CASE("a key's set must belong to its prefix, and BIKE has no long form", "[age]") {
    const auto refusal = [](std::string_view prefix, size_t size, uint8_t set) {
        return error_of([&] { (void)age::parse_identity(as_text(io::to_bech32(prefix, Bytes(size, set)))); });
    };
    CHECK(mentions(refusal("AGE-PLUGIN-MCBITS-1", 33, 0x11), "no mcbits set"));
    CHECK(mentions(refusal("AGE-PLUGIN-QCBITS-1", 33, 0x01), "no qcbits set"));
    CHECK(mentions(refusal("AGE-PLUGIN-QCBITS-1", 65 + 5223, 0x11), "bikel1 has 33"));
}

TEST_CASE("the mlkem768x25519 stanza is the known one", "[age][smoke]") {
    const Json known = Json::parse(sample("mlkem768x25519.json"));
    const age::RecipientPtr recipient =
        age::parse_identity(known["identity"].get<std::string>())->recipient();
    CHECK(recipient->name() == known["recipient"].get<std::string>());
    const Bytes file_key = field(known, "file_key");
    const age::Stanza stanza =
        recipient->wrap(age::FileKey(ByteView(file_key).first<16>()),
                        replay(concatenate<Bytes>({field(known, "m"), field(known, "e")})));
    CHECK(stanza.arguments == std::vector{known["stanza_argument"].get<std::string>()});
    CHECK(copy_of(stanza.body) == field(known, "body"));
}

TEST_CASE("hybrid keys and stanzas agree with an independent model", "[vectors]") {
    size_t checked = 0;
    for (const Json& known : vectors("age/keys.json")) {
        const std::string type = known["type"];
        const std::string set = type.substr(10, type.find("mlkem") - 10);
        const age::KeyPair pair = age::generate_key(set, false, replay(field(known, "seed")));
        const std::string prefix = "age1" + type.substr(0, 6) + '1';
        CHECK(copy_of(ByteView(io::from_bech32(prefix, pair.recipient->name())).subspan(1)) ==
              field(known, "fingerprint"));
        CHECK(pair.recipient->file().find('\n' + known["recipient"].get<std::string>() + '\n') !=
              std::string::npos);
        CHECK(sha256_hex(as_bytes(pair.recipient->file())) == known["public_file_sha256"].get<std::string>());
        const std::string_view text =
            as_text(pair.secret_file).substr(as_text(pair.secret_file).find("AGE-"));
        CHECK(
            sha256_hex(as_bytes(text.substr(0, text.size() - 1))) ==
            known.value("long_identity_sha256", sha256_hex(as_bytes(known["identity"].get<std::string>()))));

        const Bytes body = field(known, "body");
        const auto key =
            age::parse_identity(text)->unwrap({type, {known["stanza_argument"]}, {body.begin(), body.end()}});
        CHECK((key && copy_of(*key) == field(known, "file_key")));
        ++checked;
    }
    CHECK(checked == 8);
}

}  // namespace lanewise::test::age_test
