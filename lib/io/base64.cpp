#include "io/base64.hpp"

#include <algorithm>

#include "base/append.hpp"
#include "base/bits.hpp"
#include "base/ct.hpp"
#include "base/sodium.hpp"

namespace lanewise::io {
namespace {

constexpr std::string_view alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// The two characters for each 12 bits.
constexpr auto pairs = [] {
    std::array<uint16_t, 4096> table{};
    for (size_t i = 0; i < table.size(); ++i) {
        table[i] = static_cast<uint16_t>(alphabet[i / 64] | alphabet[i % 64] << 8);
    }
    return table;
}();

/// [k][c] is what character c adds to three little-endian bytes as the k-th of four, or all ones if invalid.
constexpr auto shares = [] {
    std::array<std::array<uint32_t, 256>, 4> table{};
    for (size_t k = 0; k < 4; ++k) {
        table[k].fill(~0U);
        for (uint32_t value = 0; value < 64; ++value) {
            table[k][static_cast<uint8_t>(alphabet[value])] = __builtin_bswap32(value << (26 - 6 * k));
        }
    }
    return table;
}();

/// The value of a character, or a number above 63.
uint64_t symbol_value(uint64_t c) {
    const uint64_t plus_one = (ct::range_mask(c, 'A', 'Z') & (c - 'A' + 1)) |
                              (ct::range_mask(c, 'a', 'z') & (c - 'a' + 27)) |
                              (ct::range_mask(c, '0', '9') & (c - '0' + 53)) | (ct::equal_mask(c, '+') & 63) |
                              (ct::equal_mask(c, '/') & 64);
    return plus_one - 1;
}

}  // namespace

SecretBytes to_base64(ByteView bytes, Padding padding) {
    if (bytes.empty()) {
        return {};
    }
    const int variant =
        padding == Padding::none ? sodium_base64_VARIANT_ORIGINAL_NO_PADDING : sodium_base64_VARIANT_ORIGINAL;
    SecretBytes text(sodium_base64_encoded_len(bytes.size(), variant));
    sodium_bin2base64(reinterpret_cast<char*>(text.data()), text.size(), bytes.data(), bytes.size(), variant);
    text.pop_back();
    return text;
}

// The decoder of libsodium 1.0.18 takes bytes above 0x7f for '/'.
std::optional<SecretBytes> from_base64(std::string_view text, Padding padding) {
    if (padding == Padding::required) {
        if (text.size() % 4 != 0) {
            return std::nullopt;
        }
        text.remove_suffix(text.ends_with("==") ? 2 : text.ends_with('=') ? 1 : 0);
    }
    SecretBytes bytes;
    bytes.reserve(text.size() * 3 / 4);
    uint64_t invalid = 0;
    uint64_t buffer = 0;
    size_t filled = 0;
    for (const char c : text) {
        const uint64_t value = symbol_value(static_cast<uint8_t>(c));
        invalid |= value >> 6;
        buffer = buffer << 6 | value;
        if (filled += 6; filled >= 8) {
            filled -= 8;
            bytes.push_back(static_cast<uint8_t>(buffer >> filled));
        }
    }
    invalid |= buffer & (pow2(filled) - 1);
    // That the text is well formed says nothing about its value.
    if (filled == 6 || ct::declassified(ct::nonzero_mask(invalid)) != 0) {
        return std::nullopt;
    }
    return bytes;
}

void encode_base64_line_vartime(char* text, const uint8_t* bytes) {
    LANEWISE_UNROLL
    for (size_t i = 0; i < 8; ++i) {
        // The last group is read from two bytes earlier, to stay within the line.
        const uint64_t group = i < 7 ? __builtin_bswap64(load<uint64_t>(bytes + 6 * i)) >> 16
                                     : __builtin_bswap64(load<uint64_t>(bytes + 6 * i - 2));
        LANEWISE_UNROLL
        for (size_t k = 0; k < 4; ++k) {
            store(text + 8 * i + 2 * k, pairs[group >> (36 - 12 * k) & 0xfff]);
        }
    }
}

bool decode_base64_line_vartime(uint8_t* bytes, const char* text) {
    const auto* const c = reinterpret_cast<const uint8_t*>(text);
    uint32_t all = 0;
    LANEWISE_UNROLL
    for (size_t i = 0; i < 16; ++i) {
        const uint32_t group =
            shares[0][c[4 * i]] | shares[1][c[4 * i + 1]] | shares[2][c[4 * i + 2]] | shares[3][c[4 * i + 3]];
        all |= group;
        __builtin_memcpy(bytes + 3 * i, &group, i < 15 ? 4 : 3);
    }
    return all >> 24 == 0;
}

void append_base64_lines_vartime(Bytes& text, ByteView bytes, std::string_view prefix) {
    const size_t start = text.size();
    text.resize(start + bytes.size() / base64_line_bytes * (prefix.size() + base64_line_chars + 1));
    for (char* out = reinterpret_cast<char*>(text.data()) + start; bytes.size() >= base64_line_bytes;) {
        out = std::ranges::copy(prefix, out).out;
        encode_base64_line_vartime(out, bytes.data());
        out += base64_line_chars;
        *out++ = '\n';
        bytes = bytes.subspan(base64_line_bytes);
    }
    if (!bytes.empty()) {
        append(text, prefix);
        append(text, to_base64(bytes, Padding::required));
        text.push_back('\n');
    }
}

std::optional<Bytes> from_base64_vartime(std::string_view text) {
    const size_t lines = text.empty() ? 0 : (text.size() - 1) / base64_line_chars;
    Bytes bytes;
    bytes.reserve((lines + 1) * base64_line_bytes);
    bytes.resize(lines * base64_line_bytes);
    for (size_t i = 0; i < lines; ++i) {
        if (!decode_base64_line_vartime(&bytes[i * base64_line_bytes], &text[i * base64_line_chars])) {
            return std::nullopt;
        }
    }
    const std::optional<SecretBytes> last =
        from_base64(text.substr(lines * base64_line_chars), Padding::required);
    if (!last) {
        return std::nullopt;
    }
    append(bytes, *last);
    return bytes;
}

}  // namespace lanewise::io
