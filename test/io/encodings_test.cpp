#include <openssl/evp.h>

#include "io/base64.hpp"
#include "io/bech32.hpp"
#include "io/hex.hpp"
#include "io/text.hpp"
#include "io/text_stream.hpp"
#include "support/testing.hpp"

namespace lanewise::test::encodings_test {

using io::Padding;

TEST_CASE("base64 agrees with OpenSSL", "[io]") {
    Rng rng(1);
    for (size_t size = 0; size < 200; ++size) {
        const Bytes bytes = rng.bytes(size);
        Bytes buffer(2 * size + 4);
        buffer.resize(
            static_cast<size_t>(EVP_EncodeBlock(buffer.data(), bytes.data(), static_cast<int>(size))));
        const std::string_view padded = as_text(buffer);
        const std::string_view bare = padded.substr(0, padded.find('='));
        REQUIRE(as_text(io::to_base64(bytes, Padding::required)) == padded);
        REQUIRE(as_text(io::to_base64(bytes, Padding::none)) == bare);
        REQUIRE(io::from_base64(bare, Padding::none) == SecretBytes(bytes.begin(), bytes.end()));
        REQUIRE(io::from_base64_vartime(padded) == bytes);

        Bytes lines;
        io::append_base64_lines_vartime(lines, bytes);
        REQUIRE(std::erase(lines, '\n') == (size + 47) / 48);
        REQUIRE(lines == buffer);
    }
}

TEST_CASE("base64 has one spelling for each string", "[io]") {
    for (const auto* const text : {"A", "AB", "AAB", "AA==", "AA A", "AAAA\n"}) {
        CHECK(!io::from_base64(text, Padding::none));
    }
    for (const auto* const text : {"AA", "AA=", "AB==", "AAB=", "A===", "====", "AA==AAAA", "=AAA"}) {
        CHECK(!io::from_base64(text, Padding::required));
    }
    for (int c = 0; c < 256; ++c) {
        const bool valid = (c < 128 && std::isalnum(c) != 0) || c == '+' || c == '/';
        for (size_t i = 0; i < io::base64_line_chars; ++i) {
            std::string line(io::base64_line_chars, 'A');
            line[i] = static_cast<char>(c);
            REQUIRE(io::from_base64(line, Padding::none).has_value() == valid);
            REQUIRE(io::from_base64_vartime(line + "AAAA").has_value() == valid);
        }
    }
}

TEST_CASE("Bech32 reads the examples of BIP 173, and notices any changed character", "[io]") {
    CHECK(io::from_bech32("a1", "A12UEL5L").empty());
    const std::string known = "abcdef1qpzry9x8gf2tvdw0s3jn54khce6mua7lmqqqxw";
    const Bytes data = unhex("00443214c74254b635cf84653a56d7c675be77df");
    CHECK(copy_of(io::from_bech32("abcdef1", known)) == data);
    CHECK(as_text(io::to_bech32("abcdef1", data)) == known);
    for (size_t i = 0; i < known.size(); ++i) {
        for (int c = 0; c < 256; ++c) {
            std::string changed = known;
            changed[i] = static_cast<char>(c);
            if (changed != known) {
                REQUIRE(error_of([&] { (void)io::from_bech32("abcdef1", changed); }).fault() ==
                        Fault::bad_input);
            }
        }
    }
    Rng rng(2);
    for (size_t size = 0; size < 50; ++size) {
        const Bytes bytes = rng.bytes(size);
        REQUIRE(copy_of(io::from_bech32("key-1", as_text(io::to_bech32("KEY-1", bytes)))) == bytes);
    }
}

TEST_CASE("key material is hex as people write it, or raw bytes", "[io]") {
    using namespace std::string_view_literals;
    const auto parse = [](std::string_view file) {
        return copy_of(io::parse_key_material(as_bytes(file), 4));
    };
    for (const std::string_view file : {"00abCDff"sv, "\xef\xbb\xbf 0X00ABCDFF\r\n"sv,
                                        "# seed\n00 ab\tcd # end\n\nff"sv, "\0\xab\xcd\xff"sv}) {
        CHECK(parse(file) == unhex("00abcdff"));
    }
    CHECK(parse("#\x01\x02\x03") == unhex("23010203"));
    CHECK(parse("7\n#\xff") == unhex("370a23ff"));
    CHECK(mentions(error_of([&] { parse("abcd"); }), "4 hex digits, not 8"));
    CHECK(mentions(error_of([&] { parse("00abcdf\n"); }), "7 hex digits, not 8"));
    CHECK(mentions(error_of([&] { parse("00abcdfg"); }), "neither"));
    CHECK(mentions(error_of([&] { parse(""); }), "neither"));
}

TEST_CASE("lines are read as editors save them", "[io]") {
    using namespace std::string_view_literals;
    for (const std::string_view file :
         {"a\n\nb c\n"sv, "\xef\xbb\xbf a \r\n\t\r\nb c"sv, "a\r\rb c\r"sv, "a\xc2\xa0\n\nb c # d\n\n"sv,
          "\xff\xfe"
          "a\0\r\0\n\0\n\0"
          "b\0 \0"
          "c\0"sv,
          "\xfe\xff\0a\0\n\0\n\0b\0 \0c"sv}) {
        std::string seen;
        for (io::Lines lines(as_bytes(file)); lines.next();) {
            seen += std::to_string(lines.number()) + ':' + std::string(lines.content()) + ';';
        }
        CHECK(seen == "1:a;3:b c;");
    }
}

TEST_CASE("a stream of UTF-16 that ends in half a unit loses only that", "[io]") {
    const auto plain = [](std::string_view file) {
        MemorySource source(as_bytes(file));
        io::PlainText text(source);
        std::string all;
        std::array<uint8_t, 8> part{};
        for (size_t size = text.read(part); size != 0; size = text.read(part)) {
            all += as_text(ByteView(part).first(size));
        }
        return all;
    };
    CHECK(plain({"\xff\xfe"
                 "7\0\r",
                 5}) == " 7");
    CHECK(plain({"\xfe\xff\0"
                 "7\0",
                 5}) == " 7");
    CHECK(plain("\xff") == "\xff");
}

}  // namespace lanewise::test::encodings_test
