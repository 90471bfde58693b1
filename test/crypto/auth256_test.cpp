#include "lanewise/auth256.hpp"

#include "base/dispatch.hpp"
#include "base/sodium.hpp"
#include "crypto/aead/aead.hpp"
#include "crypto/auth256/kernels.hpp"
#include "support/hash256_reference.hpp"
#include "support/testing.hpp"

namespace lanewise::test::auth256_test {
namespace {

using auth256::Mac;

constexpr size_t unit = 16384;
constexpr size_t chunk = 16 * unit;

Bytes raw_hash(ByteView message, ByteView key, size_t layout, ByteView pad = {}) {
    MemorySource source(key);
    return copy_of(Mac::raw(source, layout, pad).update(message).finish());
}

Bytes blake2b(size_t size, ByteView key, std::initializer_list<ByteView> parts) {
    Bytes all;
    for (const ByteView part : parts) {
        all.insert(all.end(), part.begin(), part.end());
    }
    Bytes digest(size);
    require_sodium();
    crypto_generichash(digest.data(), size, all.data(), all.size(), key.data(), key.size());
    return digest;
}

Bytes chacha(size_t size, ByteView key, uint64_t block = 0) {
    Bytes stream(size);
    crypto_stream_chacha20_xor_ic(stream.data(), stream.data(), size, Bytes(8).data(), block, key.data());
    return stream;
}

Bytes plus(Bytes a, ByteView b) {
    std::ranges::transform(a, b, a.begin(), std::bit_xor());
    return a;
}

/// The reference pads what it is given. A key that equals that padding cancels it.
Bytes reference_file_tag(ByteView key, const auth256::Nonce& nonce, ByteView message) {
    const Bytes keys = blake2b(64, key, {as_bytes("auth256 file")});
    Bytes r = chacha(chunk, keys);
    r.resize(chunk + unit);
    r[chunk] = 1;
    Bytes sums;
    for (size_t done = 0; done <= message.size(); done += chunk) {
        const Bytes sum =
            reference_hash256(message.subspan(done, std::min(chunk, message.size() - done)), r, 256);
        sums.insert(sums.end(), sum.begin(), sum.end());
    }
    const auto length = std::bit_cast<std::array<uint8_t, 8>>(uint64_t{message.size()});
    return blake2b(32, ByteView(keys).last(32), {sums, length, nonce});
}

/// Whole, in random pieces, from a source, and on threads from an odd place on.
void check_every_way(const std::function<Mac()>& begin, ByteView message, const Bytes& expected) {
    Rng rng(message.size());
    CHECK(copy_of(begin().update(message).finish()) == expected);
    Mac mac = begin();
    for (ByteView rest = message; !rest.empty();) {
        const size_t size = std::min(rest.size(), rng.below(rng.below(2) == 0 ? 100 : 5 * unit));
        mac.update(rest.first(size));
        rest = rest.subspan(size);
    }
    CHECK(copy_of(mac.finish()) == expected);
    MemorySource source(message);
    CHECK(copy_of(begin().update(source).finish()) == expected);
    for (const size_t head : {size_t{0}, message.size() / 7}) {
        const auto read = [&](uint64_t offset, ByteSpan out) {
            std::copy_n(&message[head + offset], out.size(), out.begin());
        };
        CHECK(copy_of(begin().update(message.first(head)).update(message.size() - head, read, 3).finish()) ==
              expected);
    }
}

TEST_CASE("Hash256 agrees with its definition in every layout", "[auth256]") {
    Rng rng(1);
    const Bytes key = rng.bytes(3 * chunk);
    for (const size_t layout : {1, 2, 3, 4, 8, 16, 32, 57, 64, 128, 255, 256, 257, 600, 4096}) {
        for (const size_t size : {size_t{0}, 64 * layout - 1, 64 * layout, unit + rng.below(unit)}) {
            INFO("layout " << layout << ", " << size << " bytes");
            const Bytes message = rng.bytes(size);
            const Bytes expected = reference_hash256(message, key, layout);
            on_each_backend([&] { REQUIRE(raw_hash(message, key, layout) == expected); });
        }
    }
}

TEST_CASE("the kernels of Hash256 are the back end's own", "[auth256][smoke]") {
    const Bytes key = Rng(2).bytes(unit);
    const Bytes expected = reference_hash256(as_bytes("message"), key, 8);
    on_each_backend([&] {
        CHECK(dispatch<auth256::Kernels>().backend == active_backend());
        CHECK(raw_hash(as_bytes("message"), key, 8) == expected);
    });
}

TEST_CASE("the three modes follow their definitions, however the message comes", "[auth256]") {
    Rng rng(3);
    const Bytes key = rng.bytes(32);
    const auth256::KeyView view(key);
    auth256::Nonce nonce{};
    rng.source()(nonce);
    for (const size_t size : {size_t{0}, unit - 1, unit, chunk - 1, chunk, chunk + 1, 7 * chunk + 12345}) {
        INFO(size << " bytes");
        const Bytes message = rng.bytes(size);
        const Bytes stream = chacha(64 + size + unit, blake2b(32, key, {as_bytes("auth256 wc"), nonce}));
        const ByteView pad = ByteView(stream).first(32);
        const ByteView r = ByteView(stream).subspan(64);
        const Bytes file_tag = reference_file_tag(key, nonce, message);
        const Bytes wc_tag = plus(reference_hash256(message, r, 256), pad);
        const Bytes raw_tag = reference_hash256(ByteView(message).first(std::min(size, chunk + 1)), r, 3);
        on_each_backend([&] {
            const auth256::FileKey file_key(view);
            check_every_way([&] { return Mac::file(file_key, nonce); }, message, file_tag);
            check_every_way([&] { return Mac::wegman_carter(view, nonce); }, message, wc_tag);
            std::optional<MemorySource> source;
            check_every_way([&] { return Mac::raw(source.emplace(r), 256, pad); }, message, wc_tag);
            check_every_way([&] { return Mac::raw(source.emplace(r), 3); },
                            ByteView(message).first(std::min(size, chunk + 1)), raw_tag);
        });
    }
}

TEST_CASE("the keystream counts in 64 bits", "[auth256]") {
    const Bytes key = Rng(4).bytes(32);
    on_each_backend([&] {
        for (const uint64_t block : {0xffffff00UL, 0xffffffc1UL, 0xffffffffUL, 0x500000007UL}) {
            Bytes stream(unit);
            aead::keystream(stream, aead::Key(auth256::KeyView(key)), block);
            CHECK((stream == chacha(unit, key, block)));
        }
    });
}

TEST_CASE("a Mac verifies only the right tag, and only once", "[auth256]") {
    const auth256::FileKey key(auth256::Tag{1});
    const auth256::Tag tag = Mac::file(key).update(as_bytes("message")).finish();
    for (size_t i = 0; i <= tag.size(); ++i) {
        auth256::Tag claimed = tag;
        claimed[i % 32] ^= i < 32 ? 0x10 : 0;
        Mac mac = Mac::file(key);
        CHECK(mac.update(as_bytes("message")).verify(claimed) == (i == 32));
        CHECK(mentions(error_of([&] { (void)mac.finish(); }), "already ended"));
    }
}

TEST_CASE("a raw key must cover the padding", "[auth256]") {
    CHECK(mentions(error_of([] { raw_hash(Bytes(64), Bytes(127), 1); }), "only 127 bytes"));
    CHECK(mentions(error_of([] { raw_hash({}, Bytes(64), 0); }), "from 1 to"));
    CHECK(mentions(error_of([] { raw_hash({}, Bytes(64), 1, Bytes(16)); }), "not 16"));
    MemorySource key({});
    Mac mac = Mac::raw(key);
    CHECK(mentions(error_of([&] { mac.update(Bytes(unit)); }), "only 0 bytes"));
    CHECK(mentions(error_of([&] { (void)mac.finish(); }), "already ended"));
}

TEST_CASE("Auth256 gives the answers of an independent model", "[vectors]") {
    const Json known = vectors("auth256/auth256.json");
    on_each_backend([&] {
        for (const Json& c : known.at("hash256")) {
            const Bytes message = expand_seed(c["msg_seed"], c["len"]);
            CHECK(raw_hash(message, expand_seed(c["key_seed"], message.size() + unit), c["b"]) ==
                  field(c, "hash"));
        }
        for (const std::string mode : {"file", "wc"}) {
            for (const Json& c : known.at(mode)) {
                const Bytes key = field(c, "key");
                auth256::Nonce nonce{};
                std::ranges::copy(field(c, "nonce"), nonce.begin());
                Mac mac = mode == "wc" ? Mac::wegman_carter(auth256::KeyView(key), nonce)
                                       : Mac::file(auth256::FileKey(auth256::KeyView(key)), nonce);
                CHECK(copy_of(mac.update(expand_seed(c["msg_seed"], c["len"])).finish()) == field(c, "tag"));
            }
        }
    });
}

}  // namespace
}  // namespace lanewise::test::auth256_test
