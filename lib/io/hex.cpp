#include "io/hex.hpp"

#include <algorithm>

#include "base/ct.hpp"
#include "base/fail.hpp"
#include "base/sodium.hpp"
#include "io/text.hpp"

namespace lanewise::io {
namespace {

/// Such as "32, 48 or 64".
std::string choices(std::initializer_list<size_t> sizes, size_t factor) {
    std::string text;
    for (const size_t& size : sizes) {
        const bool last = &size + 1 == sizes.end();
        text += fmt::format("{}{}", text.empty() ? "" : last ? " or " : ", ", factor * size);
    }
    return text;
}

}  // namespace

std::string to_hex(ByteView bytes) {
    std::string text(2 * bytes.size(), '\0');
    if (!bytes.empty()) {
        sodium_bin2hex(text.data(), text.size() + 1, bytes.data(), bytes.size());
    }
    return text;
}

void append_hex(SecretBytes& text, ByteView bytes) {
    const size_t start = text.size();
    text.resize(start + 2 * bytes.size() + 1);
    sodium_bin2hex(reinterpret_cast<char*>(&text[start]), text.size() - start, bytes.data(), bytes.size());
    text.pop_back();
}

std::string_view without_hex_prefix(std::string_view text) {
    return text.substr(starts_with_any_case(text, "0x") ? 2 : 0);
}

std::optional<SecretBytes> from_hex(std::string_view text) {
    if (text.size() % 2 != 0) {
        return std::nullopt;
    }
    SecretBytes bytes(text.size() / 2);
    uint64_t others = 0;
    for (size_t i = 0; i < text.size(); ++i) {
        const uint64_t digit = hex_digit(static_cast<uint8_t>(text[i]));
        others |= digit >> 63;
        bytes[i / 2] = static_cast<uint8_t>(bytes[i / 2] << 4 | digit);
    }
    // That the text is well formed says nothing about its value.
    return ct::declassified(others) == 0 ? std::optional(std::move(bytes)) : std::nullopt;
}

SecretBytes parse_key_material(ByteView file, size_t size) {
    return parse_key_material(file, {size});
}

SecretBytes parse_key_material(ByteView file, std::initializer_list<size_t> sizes) {
    const auto fits = [&](size_t size) { return std::ranges::count(sizes, size) != 0; };
    SecretBytes digits;
    for (Lines lines(file); lines.next();) {
        for (const char c : without_hex_prefix(lines.content())) {
            if (c != ' ' && c != '\t') {
                digits.push_back(static_cast<uint8_t>(c));
            }
        }
    }
    const size_t count = digits.size();
    digits.resize(count + count % 2, '0');
    // Raw bytes that begin with '#' can look like a file of comments.
    std::optional<SecretBytes> decoded = count == 0 ? std::nullopt : from_hex(as_text(digits));
    if (decoded && count % 2 == 0 && fits(count / 2)) {
        return std::move(*decoded);
    }
    if (decoded && (is_ascii_text(file) || !fits(file.size()))) {
        fail(Fault::bad_input, "it has {} hex digits, not {}", count, choices(sizes, 2));
    }
    if (!fits(file.size())) {
        fail(Fault::bad_input, "it holds neither {} hex digits nor {} raw bytes", choices(sizes, 2),
             choices(sizes, 1));
    }
    return {file.begin(), file.end()};
}

}  // namespace lanewise::io
