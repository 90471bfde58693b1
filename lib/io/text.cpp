#include "io/text.hpp"

#include <algorithm>

namespace lanewise::io {
namespace {

SecretBytes narrow_utf16(ByteView file) {
    const size_t low = file[0] == 0xff ? 0 : 1;
    SecretBytes text;
    for (size_t i = 2; i + 1 < file.size(); i += 2) {
        text.push_back(narrow_unit(file[i + low], file[i + 1 - low]));
    }
    return text;
}

}  // namespace

uint8_t narrow_unit(uint8_t low, uint8_t high) {
    const unsigned unit = low | static_cast<unsigned>(high) << 8;
    return unit < 0x80 ? low : unit == 0xa0 || unit == 0xfeff ? ' ' : '?';
}

bool is_ascii_text(ByteView bytes) {
    return std::ranges::all_of(bytes, [](uint8_t c) { return c >= '\t' && c <= '~'; });
}

std::string_view trim(std::string_view text) {
    for (size_t before = 0; before != text.size();) {
        before = text.size();
        while (!text.empty() && is_space(text.front())) {
            text.remove_prefix(1);
        }
        while (!text.empty() && is_space(text.back())) {
            text.remove_suffix(1);
        }
        for (const std::string_view blank : {utf8_bom, no_break_space}) {
            text.remove_prefix(text.starts_with(blank) ? blank.size() : 0);
            text.remove_suffix(text.ends_with(blank) ? blank.size() : 0);
        }
    }
    return text;
}

bool starts_with_any_case(std::string_view text, std::string_view prefix) {
    const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c; };
    return std::ranges::equal(text.substr(0, prefix.size()), prefix, {}, lower, lower);
}

Lines::Lines(ByteView file) : rest_(as_text(file)) {
    if (rest_.starts_with("\xff\xfe") || rest_.starts_with("\xfe\xff")) {
        narrowed_ = narrow_utf16(file);
        rest_ = as_text(narrowed_);
    }
    if (trim(rest_).find('\n') == std::string_view::npos && rest_.find("\r\n") == std::string_view::npos &&
        rest_.find('\r') != std::string_view::npos) {
        terminator_ = '\r';
    }
}

bool Lines::next() {
    line_ = {};
    while (line_.empty() && !rest_.empty()) {
        const size_t end = std::min(rest_.find(terminator_), rest_.size() - 1) + 1;
        line_ = trim(rest_.substr(0, end));
        rest_.remove_prefix(end);
        ++number_;
    }
    return !line_.empty();
}

std::string_view Lines::content() const {
    const size_t comment = line_.find('#');
    if (comment == 0 || (comment != std::string_view::npos && is_space(line_[comment - 1]))) {
        return trim(line_.substr(0, comment));
    }
    return line_;
}

}  // namespace lanewise::io
