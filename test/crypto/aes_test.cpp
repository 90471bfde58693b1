#include <openssl/evp.h>
#include <sys/mman.h>

#include <sstream>

#include "support/engines.hpp"
#include "support/testing.hpp"

namespace lanewise::test::aes_test {
namespace {

using Iv = std::array<uint8_t, 16>;

void on_each_engine(const std::function<void(const aes::Engine&)>& body) {
    set_backend(available_backends().back());
    for (const aes::Engine* engine : all_engines()) {
        INFO("engine " << engine->name);
        body(*engine);
    }
}

/// With associated data it is GCM, and the tag follows.
Bytes by_openssl(ByteView key, ByteView iv, std::optional<ByteView> associated, ByteView text) {
    const std::string name = "aes-" + std::to_string(8 * key.size()) + (associated ? "-gcm" : "-ctr");
    EVP_CIPHER_CTX* const context = EVP_CIPHER_CTX_new();
    Bytes out(text.size() + 16);
    int size = 0;
    EVP_EncryptInit_ex(context, EVP_get_cipherbyname(name.c_str()), nullptr, nullptr, nullptr);
    if (associated) {
        EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_AEAD_SET_IVLEN, static_cast<int>(iv.size()), nullptr);
    }
    REQUIRE(EVP_EncryptInit_ex(context, nullptr, nullptr, key.data(), iv.data()) == 1);
    if (associated && !associated->empty()) {
        EVP_EncryptUpdate(context, nullptr, &size, associated->data(), static_cast<int>(associated->size()));
    }
    EVP_EncryptUpdate(context, out.data(), &size, text.data(), static_cast<int>(text.size()));
    if (associated) {
        EVP_EncryptFinal_ex(context, out.data(), &size);
        EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_AEAD_GET_TAG, 16, &out[text.size()]);
    }
    EVP_CIPHER_CTX_free(context);
    out.resize(text.size() + (associated ? 16 : 0));
    return out;
}

/// Around a block, each engine's batch, a group of GHASH, and the start of counter caching.
std::vector<size_t> awkward_sizes() {
    std::vector<size_t> sizes = {0, 13001, 70000};
    for (const size_t edge : {16, 32, 64, 128, 256, 384, 512, 1024, 1536, 4096, 4608, 5120, 6144, 8192}) {
        sizes.insert(sizes.end(), {edge - 1, edge, edge + 1});
    }
    return sizes;
}

void in_pieces(Rng& rng, size_t size, const std::function<void(size_t offset, size_t size)>& take) {
    for (size_t done = 0; done < size;) {
        const size_t piece = std::min(size - done, rng.below(rng.below(2) == 0 ? 40 : size + 1));
        take(done, piece);
        done += piece;
    }
}

TEST_CASE("AES gives the example of FIPS 197", "[aes][smoke]") {
    const Bytes key = unhex("000102030405060708090a0b0c0d0e0f");
    const Bytes plaintext = unhex("00112233445566778899aabbccddeeff");
    on_each_engine([&](const aes::Engine& engine) {
        Bytes block(16);
        aes::Ctr(key, engine).apply(block, std::span(plaintext).first<16>(), block);
        CHECK(block == unhex("69c4e0d86a7b0430d8cdb78070b4c55a"));
        const Bytes text(7000, 7);
        Bytes sealed(text.size() + 16);
        aes::Gcm(key, engine, 16).seal(sealed, ByteView(key).first(12), plaintext, text);
        CHECK((sealed == by_openssl(key, ByteView(key).first(12), plaintext, text)));
    });
}

TEST_CASE("CTR agrees with OpenSSL, in pieces and in place", "[aes]") {
    on_each_engine([](const aes::Engine& engine) {
        Rng rng(1);
        for (const size_t size : awkward_sizes()) {
            INFO(size << " bytes");
            const Bytes key = rng.bytes(16 + 8 * rng.below(3));
            const Bytes text = rng.bytes(size);
            Iv iv{};
            rng.source()(iv);
            const Bytes expected = by_openssl(key, iv, std::nullopt, text);
            const aes::Ctr cipher(key, engine);
            Bytes out(size + 1);
            cipher.apply(ByteSpan(out).subspan(1), iv, text);
            REQUIRE(std::equal(expected.begin(), expected.end(), out.begin() + 1));
            out = text;
            in_pieces(rng, size, [&](size_t offset, size_t count) {
                const ByteSpan piece = ByteSpan(out).subspan(offset, count);
                cipher.apply(piece, iv, piece, offset);
            });
            REQUIRE((out == expected));
        }
    });
}

TEST_CASE("a cached counter carries from every place, and through every byte", "[aes]") {
    on_each_engine([](const aes::Engine& engine) {
        Rng rng(2);
        const Bytes key = rng.bytes(16);
        const aes::Ctr cipher(key, engine);
        const Bytes text(15000);
        for (size_t i = 0; i < 70; ++i) {
            Iv iv{};
            rng.source()(iv);
            std::fill(iv.end() - 1 - i % 16, iv.end(), 0xff);
            iv[14] -= static_cast<uint8_t>(i % 4);
            iv[15] = static_cast<uint8_t>(222 + i);
            Bytes out(text.size());
            cipher.apply(out, iv, text);
            REQUIRE((out == by_openssl(key, iv, std::nullopt, text)));
        }
    });
}

TEST_CASE("GCM agrees with OpenSSL, in pieces and in place", "[aes]") {
    on_each_engine([](const aes::Engine& engine) {
        Rng rng(3);
        const std::vector<size_t> sizes = awkward_sizes();
        for (const size_t size : sizes) {
            INFO(size << " bytes");
            const Bytes key = rng.bytes(16 + 8 * rng.below(3));
            const Bytes nonce = rng.bytes(rng.below(4) == 0 ? 1 + rng.below(100) : 12);
            const Bytes associated = rng.bytes(sizes[rng.below(sizes.size())]);
            const Bytes text = rng.bytes(size);
            const Bytes expected = by_openssl(key, nonce, associated, text);
            const aes::Gcm gcm(key, engine, 16);
            Bytes sealed(size + 16);
            gcm.seal(sealed, nonce, associated, text);
            REQUIRE((sealed == expected));
            const ByteSpan opened = ByteSpan(sealed).first(size);
            REQUIRE(gcm.open(opened, nonce, associated, sealed));
            REQUIRE(std::equal(text.begin(), text.end(), opened.begin()));

            aes::GcmMessage sealer(gcm, nonce);
            in_pieces(rng, associated.size(),
                      [&](size_t at, size_t n) { sealer.associate(ByteView(associated).subspan(at, n)); });
            aes::GcmMessage opener = sealer;
            aes::GcmMessage checker = sealer;
            in_pieces(rng, size, [&](size_t at, size_t n) {
                sealer.encrypt(opened.subspan(at, n), opened.subspan(at, n));
            });
            REQUIRE((sealed == expected));
            in_pieces(rng, size, [&](size_t at, size_t n) {
                checker.authenticate(opened.subspan(at, n));
                opener.decrypt_unverified(opened.subspan(at, n), ByteView(expected).subspan(at, n));
            });
            REQUIRE(std::equal(text.begin(), text.end(), opened.begin()));
            for (const aes::GcmMessage* message : {&sealer, &opener, &checker}) {
                REQUIRE(message->verify(ByteView(expected).last(16)));
            }
        }
    });
}

TEST_CASE("GCM refuses any change, and leaves no plaintext", "[aes]") {
    Rng rng(4);
    const aes::Gcm gcm(rng.bytes(24), aes::default_implementation(), 13);
    Bytes all = rng.bytes(12 + 5 + 20 + 13);
    const ByteView nonce = ByteView(all).first(12);
    const ByteView associated = ByteView(all).subspan(12, 5);
    gcm.seal(ByteSpan(all).last(33), nonce, associated, rng.bytes(20));
    for (size_t bit = 0; bit < 8 * all.size(); ++bit) {
        all[bit / 8] ^= static_cast<uint8_t>(1 << bit % 8);
        Bytes out(20, 1);
        REQUIRE_FALSE(gcm.open(out, nonce, associated, ByteView(all).last(33)));
        REQUIRE(out == Bytes(20));
        all[bit / 8] ^= static_cast<uint8_t>(1 << bit % 8);
    }
    const aes::GcmMessage empty(gcm, nonce);
    CHECK(empty.verify(empty.tag().span().first(13)));
    CHECK_FALSE(empty.verify(empty.tag().span().first(12)));
}

TEST_CASE("AES refuses a call that breaks its rules", "[aes]") {
    const Bytes key(16);
    Bytes out(16);
    const aes::Gcm gcm(key);
    CHECK(mentions(error_of([&] { (void)aes::Ctr(Bytes(17)); }), "not 17"));
    CHECK(mentions(error_of([&] { (void)aes::Gcm(key, aes::Implementation::table, 11); }), "not 11"));
    CHECK(mentions(error_of([&] { aes::Ctr(key).apply(out, Iv(), Bytes(3)); }), "3 bytes, not 16"));
    CHECK(mentions(error_of([&] { gcm.seal(out, {}, {}, {}); }), "empty"));
    CHECK(mentions(error_of([&] { (void)gcm.open({}, key, {}, Bytes(15)); }), "at least 16"));
    aes::GcmMessage message(gcm, key);
    message.encrypt(out, key);
    CHECK(mentions(error_of([&] { message.associate(key); }), "before the text"));

    constexpr size_t too_many = aes::Gcm::max_message_bytes - 15;
    void* const nothing =
        mmap(nullptr, too_many, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    REQUIRE(nothing != MAP_FAILED);
    CHECK(mentions(error_of([&] {
                       message.authenticate({static_cast<uint8_t*>(nothing), too_many});
                   }),
                   "68719476704"));
    munmap(nothing, too_many);
}

TEST_CASE("the engine is the fastest that the back end allows, and never the tables", "[aes][smoke]") {
    on_each_backend([] {
        const bool wide = active_backend() != Backend::portable;
        const std::string width = wide          ? std::string(to_string(active_backend()))
                                  : has_ssse3() ? "ssse3"
                                                : "portable";
        CHECK(aes::engine_of(aes::Implementation::bitsliced).name == "bitsliced/" + width);
        const std::string best = width == "neon"      ? "armv8/neon"
                                 : wide && has_vaes() ? "vaes/" + width
                                 : has_aesni()        ? (wide ? "aesni/avx2" : "aesni/ssse3")
                                                      : "bitsliced/" + width;
        CHECK(aes::engine_of(aes::default_implementation()).name == best);
    });
}

using Record = std::map<std::string, Bytes>;

/// Each record of a CAVP file begins with its count.
std::vector<Record> records(const std::string& name) {
    std::vector<Record> all;
    std::istringstream lines(std::string(as_text(read_file(vector_path("aes/" + name + ".rsp")))));
    for (std::string line; std::getline(lines, line);) {
        std::istringstream words(line);
        std::string key;
        std::string equals;
        std::string value;
        words >> key >> equals >> value;
        if (key == "COUNT" || key == "Count") {
            all.emplace_back();
        } else if (!key.empty() && std::isalpha(key[0]) != 0) {
            all.back()[key] = unhex(value);
        }
    }
    REQUIRE(all.size() >= 10);
    return all;
}

void check_blocks(const aes::Engine& engine, const Record& record) {
    const aes::Ctr cipher(record.at("KEY"), engine);
    const Bytes& plaintext = record.at("PLAINTEXT");
    Bytes out(plaintext.size());
    for (size_t i = 0; i < out.size(); i += 16) {
        const ByteSpan block = ByteSpan(out).subspan(i, 16);
        cipher.apply(block, ByteView(plaintext).subspan(i).first<16>(), block);
    }
    REQUIRE(out == record.at("CIPHERTEXT"));
}

void check_sealed(const aes::Engine& engine, const Record& record) {
    const aes::Gcm gcm(record.at("Key"), engine, record.at("Tag").size());
    Bytes sealed = record.at("CT");
    Bytes out(sealed.size());
    sealed.insert(sealed.end(), record.at("Tag").begin(), record.at("Tag").end());
    REQUIRE(gcm.open(out, record.at("IV"), record.at("AAD"), sealed) != record.contains("FAIL"));
    if (!record.contains("FAIL")) {
        REQUIRE(out == record.at("PT"));
        out.resize(sealed.size());
        gcm.seal(out, record.at("IV"), record.at("AAD"), record.at("PT"));
        REQUIRE(out == sealed);
    }
}

TEST_CASE("every engine passes NIST's files", "[vectors]") {
    for (const std::string kind : {"ECBGFSbox", "ECBKeySbox", "ECBMMT", "gcmEncryptExtIV", "gcmDecrypt"}) {
        for (const char* const bits : {"128", "192", "256"}) {
            INFO(kind << bits);
            const std::vector<Record> all = records(kind + bits);
            on_each_engine([&](const aes::Engine& engine) {
                for (const Record& record : all) {
                    kind.starts_with("ECB") ? check_blocks(engine, record) : check_sealed(engine, record);
                }
            });
        }
    }
}

TEST_CASE("every engine gives OpenSSL's long messages, across the wraps of both counters", "[vectors]") {
    const Json known = vectors("aes/openssl.json");
    on_each_engine([&](const aes::Engine& engine) {
        const auto ctr = [&](const Json& c, Bytes text) {
            aes::Ctr(field(c, "key"), engine)
                .apply(text, std::span<const uint8_t, 16>(field(c, "iv").data(), 16), text);
            return text;
        };
        for (const Json& c : known.at("sp800_38a")) {
            CHECK(ctr(c, field(c, "pt")) == field(c, "ct"));
        }
        for (const Json& c : known.at("ctr")) {
            CHECK(sha256_hex(ctr(c, expand_seed(c["msg_seed"], c["len"]))) ==
                  c["ct_sha256"].get<std::string>());
        }
        for (const Json& c : known.at("gcm")) {
            const Bytes text = expand_seed(c["msg_seed"], c["len"]);
            Bytes sealed(text.size() + 16);
            aes::Gcm(field(c, "key"), engine, 16)
                .seal(sealed, field(c, "iv"), expand_seed(c["aad_seed"], c["aad_len"]), text);
            CHECK(sha256_hex(ByteView(sealed).first(text.size())) == c["ct_sha256"].get<std::string>());
            CHECK(copy_of(ByteView(sealed).last(16)) == field(c, "tag"));
        }
    });
}

TEST_CASE("expanding a key of AES leaves none of it on the stack", "[aes]") {
    const Bytes key = Rng(9).bytes(32);
    for (const aes::Engine* engine : all_engines()) {
        const auto expand = [&] { (void)aes::Gcm(key, *engine, 16); };
        CHECK(!leaves_on_stack(expand, key));
    }
}

}  // namespace
}  // namespace lanewise::test::aes_test
