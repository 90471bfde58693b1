// FSB, against its definition on single bits.
#include "lanewise/fsb.hpp"

#include "analysis/fsb/parameters.hpp"
#include "analysis/fsb/whirlpool.hpp"
#include "base/append.hpp"
#include "support/testing.hpp"

namespace lanewise::test::fsb_test {
namespace {

using namespace fsb;

size_t bits_at(ByteView bytes, size_t first, size_t count = 1) {
    size_t value = 0;
    for (size_t i = first; i < first + count; ++i) {
        value = 2 * value + (bytes[i / 8] >> (7 - i % 8) & 1);
    }
    return value;
}

Bytes by_definition(const Variant& v, ByteView message, size_t bits) {
    const size_t input_bits = v.blocks * v.field_bits;
    Bytes padded(round_up(bits + 65, input_bits) / 8);
    for (size_t i = 0; i <= bits; ++i) {
        padded[i / 8] |= static_cast<uint8_t>((i < bits ? bits_at(message, i) : 1) << (7 - i % 8));
    }
    store(&padded[padded.size() - 8], __builtin_bswap64(bits));

    Bytes state(v.blocks);
    for (size_t at = 0; at < 8 * padded.size(); at += input_bits) {
        Bytes next(v.blocks);
        for (size_t b = 0; b < v.blocks; ++b) {
            const size_t field = bits_at(padded, at + b * v.field_bits, v.field_bits);
            const size_t column = (b << (8 + v.field_bits)) + 256 * field + state[b];
            const size_t vector = column / v.rows() * round_up(v.prime, 8);
            for (size_t i = 0; i < v.rows(); ++i) {
                const size_t bit = bits_at(pi_parities, vector + (i + v.prime - column % v.rows()) % v.prime);
                next[i / 8] ^= static_cast<uint8_t>(bit << (7 - i % 8));
            }
        }
        state = next;
    }
    return copy_of(std::span<const uint8_t>(whirlpool(state)).first(v.size / 8));
}

Bytes digest_of(size_t size, ByteView message, size_t bits) {
    return Hasher(size)
        .update(message.first(bits / 8))
        .digest(bits % 8 == 0 ? 0 : message[bits / 8], bits % 8);
}

TEST_CASE("the parities of pi are those of FSB's submission", "[fsb]") {
    CHECK(sha256_hex(pi_parities) == "6fc367421680648df07591d51c9346bf8e41f705c4e6f01c2e34587b820ed408");
}

TEST_CASE("Whirlpool gives OpenSSL's digests on both sides of each padding", "[fsb]") {
    Bytes digests;
    for (Bytes message; message.size() < 130; message.push_back(static_cast<uint8_t>(message.size()))) {
        append(digests, whirlpool(message));
    }
    CHECK(sha256_hex(digests) == "fc5948ebb91eee100fbcc6f5661c332a3e389d2ad927b9dbc73b450f1abf8888");
}

TEST_CASE("every back end hashes any number of bits by the definition", "[fsb]") {
    Rng rng(13);
    for (const Variant& v : variants) {
        const size_t whole = 8 * v.input_bytes();
        for (const size_t bits : {size_t{0}, whole - 65, whole - 64, whole, 2 * whole + rng.below(whole)}) {
            CAPTURE(v.size, bits);
            const Bytes message = rng.bytes(ceil_div(bits, 8));
            const Bytes wanted = by_definition(v, message, bits);
            on_each_backend([&] { CHECK(digest_of(v.size, message, bits) == wanted); });
        }
    }
}

TEST_CASE("a digest does not depend on the pieces, nor on digests between them", "[fsb]") {
    Rng rng(14);
    const Bytes message = rng.bytes(20'000);
    for (const size_t size : sizes) {
        Hasher hasher(size);
        for (ByteView rest = message; !rest.empty();) {
            const size_t piece = std::min(rng.below(300), rest.size());
            (void)hasher.update(rest.first(piece)).digest();
            rest = rest.subspan(piece);
        }
        on_each_backend([&] { CHECK(Hasher(size).update(message).digest() == hasher.digest()); });
    }
    CHECK(mentions(error_of([] { const Hasher hasher(128); }), "not 128"));
    CHECK(mentions(error_of([] { (void)Hasher(48).digest(0, 8); }), "at most 7"));
}

TEST_CASE("the known answers of FSB's submission", "[fsb][vectors]") {
    const Json cases = vectors("fsb/fsb-kat.json");
    CHECK(cases.size() > 100);
    for (const Json& c : cases) {
        Bytes message;
        const Bytes piece = field(c, "msg");
        for (size_t i = c.value("repeat", size_t{1}); i > 0; --i) {
            append(message, piece);
        }
        on_each_backend([&] { CHECK(digest_of(c["fsb"], message, c["bits"]) == field(c, "digest")); });
    }
}

}  // namespace
}  // namespace lanewise::test::fsb_test
