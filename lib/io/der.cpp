#include "io/der.hpp"

#include <charconv>

#include "base/append.hpp"
#include "base/bits.hpp"
#include "base/fail.hpp"

namespace lanewise::io::der {
namespace {

constexpr size_t most_oid_bytes = 64;
constexpr std::array<uint8_t, 1> zero = {0};

[[noreturn]] void malformed(std::string_view what, std::string_view problem) {
    fail(Fault::bad_input, "malformed DER: {} {}", what, problem);
}

}  // namespace

ByteView Reader::content(Tag tag, std::string_view what) {
    if (!has(tag)) {
        malformed(what, rest_.empty() ? "is missing" : "has the wrong type");
    }
    const size_t extra = rest_.size() < 2 || rest_[1] < 0x80 ? 0 : rest_[1] - 0x80;
    if (rest_.size() < 2 + extra) {
        malformed(what, "is cut short");
    }
    size_t length = extra == 0 ? rest_[1] : 0;
    for (const uint8_t byte : rest_.subspan(2, extra)) {
        length = length << 8 | byte;
    }
    if (rest_[1] >= 0x80 && (extra == 0 || extra > 4 || rest_[2] == 0 || length < 0x80)) {
        malformed(what, "has a bad length");
    }
    if (length > rest_.size() - 2 - extra) {
        malformed(what, "is cut short");
    }
    return std::exchange(rest_, rest_.subspan(2 + extra + length)).subspan(2 + extra, length);
}

ByteView Reader::natural(std::string_view what) {
    const ByteView bytes = content(Tag::integer, what);
    if (bytes.empty() || bytes[0] >= 0x80 || (bytes.size() > 1 && bytes[0] == 0 && bytes[1] < 0x80)) {
        malformed(what, "is empty, negative or padded");
    }
    return bytes;
}

ByteView Reader::bits(std::string_view what, Tag tag) {
    const ByteView bytes = content(tag, what);
    if (bytes.empty() || bytes[0] != 0) {
        malformed(what, "is not whole bytes");
    }
    return bytes.subspan(1);
}

std::string Reader::oid(std::string_view what) {
    const ByteView bytes = content(Tag::oid, what);
    if (bytes.empty() || bytes.size() > most_oid_bytes || bytes.back() >= 0x80) {
        malformed(what, "is no object identifier");
    }
    std::string dotted;
    uint64_t arc = 0;
    for (const uint8_t byte : bytes) {
        if (arc >> 57 != 0 || (arc == 0 && byte == 0x80)) {
            malformed(what, "is no object identifier");
        }
        arc = arc << 7 | (byte & 0x7f);
        if (byte < 0x80) {
            // The first two arcs share a number.
            const size_t top = lesser(arc / 40, 2);
            dotted += dotted.empty() ? fmt::format("{}.{}", top, arc - 40 * top) : fmt::format(".{}", arc);
            arc = 0;
        }
    }
    return dotted;
}

void Reader::finish(std::string_view what) const {
    if (!rest_.empty()) {
        malformed(what, "has more bytes than it should");
    }
}

bool is_private_key(ByteView bytes) {
    try {
        Reader key = Reader(bytes).enter(Tag::sequence, "the key");
        const bool version_zero = key.natural("the version").back() == 0;
        return key.has(version_zero ? Tag::sequence : Tag::octet_string);
    } catch (const Error&) {
        return false;
    }
}

SecretBytes element(Tag tag, std::initializer_list<ByteView> parts) {
    const auto content = concatenate<SecretBytes>(parts);
    const size_t extra = content.size() < 0x80 ? 0 : ceil_div(ceil_log2(content.size() + 1), 8);
    SecretBytes bytes = {static_cast<uint8_t>(tag),
                         static_cast<uint8_t>(extra == 0 ? content.size() : 0x80 + extra)};
    append_big_endian(bytes, content.size(), extra);
    append(bytes, content);
    return bytes;
}

SecretBytes natural(ByteView bytes) {
    return element(Tag::integer, {bytes.empty() || bytes[0] >= 0x80 ? zero : ByteView(), bytes});
}

SecretBytes bits(ByteView bytes) {
    return element(Tag::bit_string, {zero, bytes});
}

SecretBytes oid(std::string_view dotted) {
    Bytes content;
    uint64_t top = 40 * static_cast<uint64_t>(dotted[0] - '0');
    for (const char* at = dotted.data() + 1; at != dotted.data() + dotted.size();) {
        uint64_t arc = 0;
        at = std::from_chars(at + 1, dotted.data() + dotted.size(), arc).ptr;
        arc += std::exchange(top, 0);
        for (size_t shift = (ceil_log2((arc | 1) + 1) - 1) / 7 * 7; shift > 0; shift -= 7) {
            content.push_back(static_cast<uint8_t>(arc >> shift | 0x80));
        }
        content.push_back(arc & 0x7f);
    }
    return element(Tag::oid, {content});
}

}  // namespace lanewise::io::der
