// Text files as people save them.
#pragma once

#include "base/compiler.hpp"
#include "lanewise/bytes.hpp"

namespace lanewise::io {

inline constexpr std::string_view utf8_bom = "\xef\xbb\xbf";
inline constexpr std::string_view no_break_space = "\xc2\xa0";

[[nodiscard]] inline bool is_space(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

/// A unit of UTF-16 as one byte. Keys and numbers are ASCII, so other characters, which only comments hold,
/// may all become '?'.
[[nodiscard]] uint8_t narrow_unit(uint8_t low, uint8_t high);

/// Without the spaces, tabs, line ends, no-break spaces and byte order marks at either end.
[[nodiscard]] std::string_view trim(std::string_view text);

/// Whether every byte is from the tab to the tilde. Time depends on where the first other one is.
[[nodiscard]] bool is_ascii_text(ByteView bytes);

/// Compares ASCII letters without regard to case.
[[nodiscard]] bool starts_with_any_case(std::string_view text, std::string_view prefix);

[[nodiscard]] inline bool equals_any_case(std::string_view a, std::string_view b) {
    return a.size() == b.size() && starts_with_any_case(a, b);
}

/// The trimmed lines of a file that are not blank. Lines end in LF, CRLF or CR. A file that begins with the
/// byte order mark of UTF-16, as PowerShell writes it, is read too. Time depends on where lines and spaces
/// are.
class Lines {
public:
    /// The caller keeps the file's bytes alive.
    explicit Lines(ByteView file);
    Lines(const Lines&) = delete;
    Lines& operator=(const Lines&) = delete;

    /// Moves to the next line, at first to the first. Returns false at the end.
    bool next();

    [[nodiscard]] std::string_view text() const { return line_; }

    /// The text before any '#' that begins the line or follows a space.
    [[nodiscard]] std::string_view content() const;

    /// Counts from 1, blank lines included.
    [[nodiscard]] size_t number() const { return number_; }

private:
    SecretBytes narrowed_;
    std::string_view rest_;
    std::string_view line_;
    char terminator_ = '\n';
    size_t number_ = 0;
};

}  // namespace lanewise::io
